package beacon_test

const recording = "testdata/playthrough.jsonl"
