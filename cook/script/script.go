// Package script cooks all the scripts of a project into one module of bytecode,
// and checks the resources that use its classes.
//
// The bytes depend on the scripts' text and paths, on what their literal paths
// lead to, and on the registry. They hold no source text. Any number of cooks may
// run at once.
package script

import (
	"context"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/cook/script/compiler"
	"github.com/gibbon-engine/gibbon/internal/scriptapi"
	"github.com/gibbon-engine/gibbon/resource"
)

// Version rises whenever the same scripts and declarations cook to other bytes.
const Version = 2

// Cooker returns the cooker of scripts.
func Cooker() cooker.Cooker {
	return cooker.Cooker{
		Type:    resource.TypeScript,
		Version: Version,
		Tools: func() string {
			return "api " + resource.HashOf([]byte(scriptapi.Reflect(resource.NewRegistry()).Declarations())).String()
		},
		Memory: func(_ resource.Value, size int64) int64 { return 4<<20 + 200*size },
		Effort: cooker.PerByte(40),
		Cook:   cook,
		Check:  newCheck,
	}
}

func cook(_ context.Context, job *cooker.Job) ([]byte, error) {
	module, err := compiler.Compile(scriptapi.Reflect(job.Registry).Declarations(), job.Sources)
	if err != nil {
		return nil, err
	}
	return resource.Pack(&resource.CookedScripts{Bytecode: module.Encode()})
}
