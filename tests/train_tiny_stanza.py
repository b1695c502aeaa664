"""Publish a tiny pipeline as Stanza does: `train_tiny_stanza.py TREEBANK FOLDER URL`, in Stanza's environment.

It is awkward in three ways: its language has an alias, no lemmatiser and no fast package.
"""

import hashlib
import json
import sys
from pathlib import Path

from stanza import __resources_version__
from stanza.models import parser, tagger, tokenizer

treebank, folder, url = sys.argv[1], Path(sys.argv[2]), sys.argv[3]
sentences = [
    [line.split("\t")[1] for line in block.splitlines()]
    for block in Path(treebank).read_text().split("\n\n")
    if block.strip()
]
paragraphs = [sentences[start : start + 4] for start in range(0, len(sentences), 4)]
Path("text").write_text("\n\n".join(" ".join(word for sentence in each for word in sentence) for each in paragraphs))
labels = [
    "0".join("0" * (len(word) - 1) + ("2" if word == "." else "1") for sentence in each for word in sentence)
    for each in paragraphs
]
Path("labels").write_text("\n\n".join(labels))
Path("mwt.json").write_text("[]")


def train(module, name, options):
    (folder / "nb" / name).mkdir(parents=True)
    where = ["--save_dir", str(folder / "nb" / name), "--save_name", "tiny.pt"]
    module.main([*options.split(), *where, "--shorthand", "en_tiny", "--mode", "train", "--cpu"])


data = f"--train_file {treebank} --eval_file {treebank}"
network = f"{data} --lang en --no_pretrain --no_char --hidden_dim 32 --deep_biaff_hidden_dim 32 --num_layers 1"
network += " --dropout 0 --word_dropout 0 --max_steps 60 --eval_interval 60 --optim adam --lr 0.01 --batch_size 100"
train(
    tokenizer,
    "tokenize",
    f"--lang en --txt_file text --label_file labels --dev_txt_file text --dev_label_file labels "
    f"--dev_conll_gold {treebank} --mwt_json_file mwt.json --conll_file predicted "
    "--steps 60 --eval_steps 60 --hidden_dim 32 --max_seqlen 100 --lr0 0.01",
)
train(tagger, "pos", network)
train(parser, "depparse", network)

steps = ("tokenize", "pos", "depparse")
checksums = {step: hashlib.md5((folder / "nb" / step / "tiny.pt").read_bytes()).hexdigest() for step in steps}
language = {step: {"tiny": {"md5": checksums[step]}} for step in steps}
language["packages"] = {"default": dict.fromkeys(steps, "tiny") | {"lemma": "identity"}}
resources = {"nb": language, "no": {"alias": "nb"}, "url": url + "/{lang}/{filename}"}
(folder / f"resources_{__resources_version__}.json").write_text(json.dumps(resources))
