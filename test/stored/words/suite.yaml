kind: hotato.suite
version: 1
suite_id: release
required_for_release: true
inconclusive_policy: refuse
tests: [words.test.yaml]
