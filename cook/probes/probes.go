// Package probes cooks baked light. A bake has done the work, so the cook only
// checks the payload and ships it as it is. Any number of cooks may run at once.
package probes

import (
	"bytes"
	"context"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// Version rises whenever the same payload cooks to other bytes.
const Version = 1

// Cooker returns the cooker of probes.
func Cooker() cooker.Cooker {
	return cooker.Cooker{
		Type:    resource.TypeProbes,
		Version: Version,
		Effort:  cooker.PerByte(2),
		Memory:  func(_ resource.Value, payloadSize int64) int64 { return 2 * payloadSize },
		Cook: func(_ context.Context, job *cooker.Job) ([]byte, error) {
			if _, err := resource.UnpackProbes(job.Payload); err != nil {
				return nil, diag.Errorf("probes.damaged", "%v", err).Fix("run `gibbon bake --force`")
			}
			return bytes.Clone(job.Payload), nil
		},
	}
}
