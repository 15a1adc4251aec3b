// Package wasm runs the add-ons that are WebAssembly, in a sandbox that reaches
// nothing but its own memory and the imports that it is given.
package wasm

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	goruntime "runtime"
	"sync"

	"github.com/tetratelabs/wazero"
	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental"

	"github.com/gibbon-engine/gibbon/internal/addon"
)

// Program is a module of an add-on. It is compiled once in a process, when first
// started, and the machine code is kept in the user's cache folder. It is safe
// for concurrent use.
type Program struct {
	AddOn, File string
	// Link supplies the module's imports.
	Link func(context.Context, wazero.Runtime, wazero.CompiledModule) error
	// Tune has the module rewritten first, so that code which works on structs of floats runs faster.
	Tune bool

	mu      sync.Mutex
	runtime wazero.Runtime
	module  wazero.CompiledModule
}

// Start returns a new instance, having called its export called initialise.
// Without the add-on, the error is an [*addon.MissingError].
func (p *Program) Start(ctx context.Context, initialise string) (api.Module, error) {
	// Read every time, so that the result does not depend on what ran before.
	code, err := addon.Read(p.AddOn, p.File)
	if err == nil {
		err = p.prepare(ctx, code)
	}
	if err != nil {
		return nil, err
	}
	return p.runtime.InstantiateModule(ctx, p.module, wazero.NewModuleConfig().WithName("").WithStartFunctions(initialise))
}

func (p *Program) prepare(ctx context.Context, code []byte) error {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.module != nil {
		return nil
	}
	if p.Tune {
		code = tune(code)
	}
	// A cache that is damaged or cannot be written costs only time.
	if dir, err := os.UserCacheDir(); err == nil {
		cache, err := wazero.NewCompilationCacheWithDir(filepath.Join(dir, "gibbon", "wasm"))
		if err == nil && p.compile(ctx, wazero.NewRuntimeConfig().WithCompilationCache(cache), code) == nil {
			return nil
		}
	}
	return p.compile(ctx, wazero.NewRuntimeConfig(), code)
}

func (p *Program) compile(ctx context.Context, config wazero.RuntimeConfig, code []byte) error {
	runtime := wazero.NewRuntimeWithConfig(ctx, config)
	module, err := runtime.CompileModule(experimental.WithCompilationWorkers(ctx, goruntime.GOMAXPROCS(0)), code)
	if err == nil {
		err = p.Link(ctx, runtime, module)
	}
	if err != nil {
		return errors.Join(err, runtime.Close(ctx))
	}
	p.runtime, p.module = runtime, module
	return nil
}
