PYTHON ?= python3

# Each target makes its own environment in .venvs/ on first use.
test_needs = 'pytest>=8' 'hypothesis>=6.100' 'pytest-xdist>=3.2'
lint_needs = 'ruff~=0.17.8' 'mypy~=2.5'
peers_needs = 'pytest>=8' 'scikit-learn>=1.7,<1.11' 'opencv-python-headless<5' \
	'scikit-image>=0.24' 'pandas>=2' 'polars>=1'
samme_r_needs = 'scikit-learn==1.5.2' # the last release that has SAMME.R
package_needs = 'build>=1.2'
mutation_needs = $(test_needs) 'mutmut~=3.10'

test_paths = .:tests/oracles:tests/subjects:tests/tools

.PHONY: test evidence lint golden peers package bench score mutation

test: .venvs/test/ready
	.venvs/test/bin/python -m pytest -q -n auto --dist worksteal

evidence: .venvs/test/ready
	.venvs/test/bin/python -m pytest -q -n auto --dist worksteal tests/evidence/test_*.py

lint: .venvs/lint/ready
	.venvs/lint/bin/ruff check .
	.venvs/lint/bin/ruff format --check .
	.venvs/lint/bin/mypy --strict adaboost_ref.py adaboost_harness

golden:
	$(PYTHON) tests/oracles/make_golden.py

peers: .venvs/peers/ready .venvs/samme_r/ready
	.venvs/peers/bin/python -m pytest -q -rx --noconftest tests/peers/test_*.py

bench: .venvs/peers/ready
	PYTHONPATH=$(test_paths):tests/peers .venvs/peers/bin/python tests/tools/bench.py

score:
	PYTHONPATH=$(test_paths) $(PYTHON) tests/tools/score.py

# Builds the wheel from the source distribution, and runs it outside the checkout.
package: .venvs/package/ready
	set -e; away=$$(mktemp -d); trap 'rm -rf "$$away"' EXIT; \
	.venvs/package/bin/python -m build --outdir "$$away" . > "$$away/log"; \
	for page in golden tests adaboost_harness; do tar tzf "$$away"/*.tar.gz | grep "/$$page/README.md"; done; \
	$(PYTHON) -m venv "$$away/env"; cd "$$away"; \
	env/bin/pip install --quiet --disable-pip-version-check --no-index *.whl; \
	printf '0,a\n1,b\n2,a\n' | env/bin/adaboost-ref fit - --rounds 3 --json > trace.json; \
	env/bin/adaboost-ref check trace.json

# Works on a copy.
mutation: .venvs/mutation/ready
	rm -rf .mutation && mkdir .mutation
	cp -r adaboost_ref.py adaboost_harness golden tests pyproject.toml README.md .mutation
	cd .mutation && ulimit -v 4000000 && ../.venvs/mutation/bin/mutmut run && ../.venvs/mutation/bin/mutmut results

.venvs/%/ready: Makefile
	$(PYTHON) -m venv .venvs/$*
	.venvs/$*/bin/python -m pip install --quiet --disable-pip-version-check $($*_needs)
	touch $@
