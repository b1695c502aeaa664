# As BASH_ENV, this puts each job's shell in a control group of its own under $CAP_GROUP, with $CAP_BYTES of memory.
group="$CAP_GROUP/$$"
mkdir -p "$group"
if [ -e "$group/memory.max" ]; then limit=memory.max; else limit=memory.limit_in_bytes; fi
echo "$CAP_BYTES" > "$group/$limit" && echo $$ > "$group/cgroup.procs" || exit
