"""Opening saved results."""

import json
import os
from pathlib import Path
from typing import Any

from ._errors import Error
from ._fit import Fit
from ._growth import Growth
from ._questions import Comparison, Tail, Vocabulary
from ._result import Result, Results, analysis_from
from ._simulate import Simulation

# Each kind of result, by a key that only its JSON has.
_KINDS: dict[str, type[Result]] = {
    "fits": Fit,
    "kernel": Growth,
    "process": Simulation,
    "estimates": Tail,
    "distribution": Comparison,
    "curve": Vocabulary,
}


def _result(text: bytes) -> Result:
    handle = analysis_from(text)
    for key in Result(handle).to_dict().keys() & _KINDS:
        return _KINDS[key](handle)
    raise Error("it is not the result of an analysis")


def load(path: str | os.PathLike[str]) -> Any:
    """Opens the JSON of any result, from `Result.save`, R, or the command with --json.

    The result has its values and models, but no plots: to keep those too, pickle it. An array of
    results, as from `by=` or --each, gives `Results`.
    """
    text = Path(path).expanduser().read_bytes()
    try:
        if not text.lstrip().startswith(b"["):
            return _result(text)
        # --each lists a file that it could not read too, with no analysis.
        saved = [each for each in json.loads(text) if "format_version" in each]
        return Results(
            {each["dataset"]["name"]: _result(json.dumps(each).encode()) for each in saved}
        )
    except (ValueError, TypeError, KeyError) as failure:
        raise Error(f"{path}: {failure}") from None
