"""Score the checker on faults that nobody chose, and print Markdown. Run by `make score`."""

import resource
from collections import Counter
from multiprocessing import Pool

from fault_judge import reason
from mechanical import mutants
from mutating import TESTS, mutant

from adaboost_harness.check.accounts import Options
from adaboost_harness.conform.driver import Run
from adaboost_harness.conform.programs import call


def passes(answer, variant="samme", **flags):
    """As `conform` decides, with no diagnosis. Most faults already fail the smallest cases."""
    for count in 30, None:
        options = Options("auto", None, variant, {})
        run = Run(lambda cases: call(answer, cases, 10), options, set(flags))
        run.cases = run.cases[:count]
        try:
            if not run.report(diagnose=False) and not (
                count and run.verdict and run.verdict.is_left_alone
            ):
                return False
        except ValueError:  # no verdict
            continue
    return True


def score(job):
    name, original, source = job
    port = mutant(original)
    try:
        answer = mutant(source)["answer"]
    except Exception:
        return name, True, False
    is_fault = reason(port["answer"], answer, port["OPTIONS"]) is not None
    return name, is_fault, passes(answer, **port["OPTIONS"])


if __name__ == "__main__":
    resource.setrlimit(resource.RLIMIT_AS, (3 << 30,) * 2)
    ports = {p.stem: p.read_text() for p in sorted(TESTS.glob("subjects/ports/port_*.py"))}
    jobs = [(name, text, source) for name, text in ports.items() for _, source in mutants(text)]
    with Pool(maxtasksperchild=20) as pool:
        counts = Counter(pool.imap_unordered(score, jobs))
    print("| Port | Real faults | Caught | Harmless | Passed |\n|---|---|---|---|---|")
    for name in ports:
        missed, caught, passed, accused = (
            counts[name, f, p] for f in (True, False) for p in (True, False)
        )
        print(f"| `{name}` | {caught + missed} | {caught} | {passed + accused} | {passed} |")
