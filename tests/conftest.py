import os

from hypothesis import HealthCheck, Phase, settings

# Seeded and quick by default. EXAMPLES=5000 searches longer, with fresh seeds.
settings.register_profile(
    "suite",
    max_examples=int(os.environ.get("EXAMPLES", 60)),
    derandomize="EXAMPLES" not in os.environ,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("suite")
no_shrinking = [Phase.explicit, Phase.generate]
settings.register_profile("mutation", settings.default, max_examples=20, phases=no_shrinking)
