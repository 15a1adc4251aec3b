package main

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/internal/testenv"
)

func TestKhronosValidatorAcceptsTheScene(t *testing.T) {
	validator, dir := testenv.Tool(t, "npm", "node_modules", "gltf-validator"), t.TempDir()
	if err := stillLife().save(dir); err != nil {
		t.Fatal(err)
	}
	const script = `
		const read = name => new Uint8Array(require("fs").readFileSync(name));
		require(process.argv[1]).validateBytes(read("demo.gltf"), {externalResourceFunction: async name => read(name)}).then(report => {
			console.log(report.issues.messages.filter(m => m.severity == 0));
			process.exitCode = report.issues.numErrors == 0 && report.info.totalTriangleCount > 0 ? 0 : 1;
		})`
	node := exec.CommandContext(t.Context(), testenv.Program(t, "node"), "-e", script, filepath.Clean(validator))
	node.Dir = dir
	if out, err := node.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
