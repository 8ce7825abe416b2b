"""Gives dlhybrid-train --frequencies an application's bitcode with its true counts."""
from ..toolchain import Failure
from .building import COUNTING, Application


def count(application: Application) -> str:
    """Returns the folder that holds them."""
    if application.recipe.split == "eval":
        raise Failure("it is for evaluation, so no model may learn from it")
    profile = application.profile(COUNTING, "measure")
    folder = profile.with_name("bitcode")
    for module in list(folder.rglob("*.bc")):
        module.with_suffix(".profdata").unlink(missing_ok=True)
        module.with_suffix(".profdata").hardlink_to(profile)
    return str(folder)
