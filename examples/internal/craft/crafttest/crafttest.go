// Package crafttest checks what a generator made.
package crafttest

import (
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/gibbon-engine/gibbon/examples/internal/craft"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
)

// Validate has Khronos's validator read each model among the files, of which there must be one.
func Validate(t *testing.T, files *craft.Files) {
	t.Helper()
	validator, dir := testenv.Tool(t, "npm", "node_modules", "gltf-validator"), t.TempDir()
	fixture.Check(t, files.Save(dir))
	args := []string{"-e", `
		const path = require("path"), read = name => new Uint8Array(require("fs").readFileSync(name));
		const [validator, ...models] = process.argv.slice(1);
		if (models.length == 0) process.exitCode = 1;
		for (const model of models)
			require(validator).validateBytes(read(model), {externalResourceFunction: async name => read(path.join(path.dirname(model), name))}).then(report => {
				console.log(model, report.issues.messages.filter(m => m.severity == 0));
				if (report.issues.numErrors > 0 || report.info.totalTriangleCount == 0) process.exitCode = 1;
			})`, filepath.Clean(validator)}
	for name := range fixture.Snapshot(t, dir) {
		if filepath.Ext(name) == ".gltf" {
			args = append(args, filepath.Join(dir, name))
		}
	}
	if out, err := exec.CommandContext(t.Context(), testenv.Program(t, "node"), args...).CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, out)
	}
}
