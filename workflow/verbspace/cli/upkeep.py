"""Commands that look after what is stored."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from verbspace.cli.common import Folder, example
from verbspace.io.errors import InputError

commands = typer.Typer()


@commands.command(epilog=example("clean /data/store --keep results/old"))
def clean(
    store: Annotated[Path, typer.Argument(metavar="STORE", help="The folder that runs name as their `store`.")],
    keep: Annotated[
        list[Path] | None,
        typer.Option(metavar="DIR", help="A run that the store does not know of, such as one that was moved."),
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", help="Remove without asking.")] = False,
) -> None:
    """Remove a shared store's unused shards and parses.

    It first says what that would free, and for which runs it keeps the rest.
    """
    from verbspace.io.folders import is_store, settled_store
    from verbspace.runtime.locks import is_running
    from verbspace.runtime.store import Tenant, remove_files, tenants, unused_files

    folder = settled_store(store.resolve())
    if not is_store(folder):
        raise InputError(f"{store} is not a store of verbspace runs. A run's own store is tidied by the run.")
    users = tenants(folder) + [Tenant.of_finished(run.resolve()) for run in keep or ()]
    for tenant in users:
        if is_running(tenant.folder):
            raise InputError(f"{tenant.folder} is running, and may need any file of the store")
        print(f"Keeping what {tenant.folder} uses.")
    unused = unused_files(folder, users)
    if not unused:
        print("There is nothing to remove.")
        return
    megabytes = sum(file.stat().st_size for file in unused) / 1e6
    print(f"Removing the other {len(unused):,} files would free {megabytes:,.1f} MB.")
    if yes or (sys.stdin.isatty() and typer.confirm("Remove them?")):
        remove_files(folder, unused)
        print("Removed.")
    else:
        print("Nothing was removed. Add --yes to remove them.")


@commands.command(epilog=example("upgrade results/old"))
def upgrade(folder: Folder) -> None:
    """Add clauses, senses and today's default model to a run of an earlier release.

    It needs only the stored parses, keeps what it replaces in before-upgrade/, and is safe to interrupt.
    """
    from verbspace.runtime import upgrade

    print(f"{folder} is upgraded." if upgrade.upgrade(folder.absolute()) else f"{folder} is up to date.")
