// Package basis decodes the ETC1S and UASTC payloads of KTX2 files with
// Binomial's transcoder: the WebAssembly module of the basis add-on, run in a
// sandbox that can reach nothing but its own memory.
//
// Nothing is loaded before the first [Open]. The module is compiled once in a
// process, and the machine code is kept in the user's cache folder. A [File]
// belongs to one goroutine, and any number may be open at once.
package basis

import (
	"context"
	"errors"
	"slices"

	"github.com/tetratelabs/wazero/api"
	"github.com/tetratelabs/wazero/experimental/table"

	"github.com/gibbon-engine/gibbon/internal/wasm"
)

// ErrDamaged reports that the transcoder refused the data.
var ErrDamaged = errors.New("the Basis Universal data cannot be transcoded")

var transcoder = wasm.Program{AddOn: "basis", File: "basis_transcoder.wasm", Link: link}

// File is one KTX2 file inside its own instance of the module. After an error
// it can only be closed.
type File struct {
	host
	module api.Module
	object uint32 // the module's KTX2File
	failed bool
}

// Open prepares a KTX2 file whose largest mip decodes to size bytes, which bounds
// the module's memory. Without the add-on, the error is an *addon.MissingError.
func Open(ctx context.Context, data []byte, size int64) (*File, error) {
	const codebooks = 64 << 20
	f := &File{host: host{limit: min(codebooks+2*int64(len(data))+3*size, 2<<30), functions: map[string]function{}}}
	var err error
	if f.module, err = transcoder.Start(f.with(ctx), exportConstructors); err != nil {
		return nil, err
	}
	f.call(ctx, "initializeBasis")
	f.object = f.call(ctx, "KTX2File", f.handle(value{bytes: data}))
	if f.call(ctx, "KTX2File.isValid", f.object) == 0 || f.call(ctx, "KTX2File.startTranscoding", f.object) == 0 {
		f.Close(ctx)
		return nil, ErrDamaged
	}
	return f, nil
}

// Decode fills rgba, which must have the image's size, with 8-bit texels.
func (f *File) Decode(ctx context.Context, rgba []byte, mip, layer, face int) error {
	const formatRGBA32, defaultChannel = 13, ^uint32(0)
	if f.call(ctx, "KTX2File.transcodeImage", f.object, f.handle(value{bytes: rgba, writable: true}),
		uint32(mip), uint32(layer), uint32(face), formatRGBA32, 0, defaultChannel, defaultChannel) == 0 {
		return ErrDamaged
	}
	return nil
}

// Close frees the module's memory.
func (f *File) Close(ctx context.Context) { _ = f.module.Close(ctx) } // It has no files, so it cannot fail.

// call returns 0 if this or an earlier call has trapped.
func (f *File) call(ctx context.Context, name string, args ...uint32) uint32 {
	if f.failed {
		return 0
	}
	fn := f.functions[name]
	stack := []uint64{uint64(fn.target)}
	for _, arg := range args {
		stack = append(stack, uint64(arg))
	}
	integers := slices.Repeat([]api.ValueType{api.ValueTypeI32}, len(stack))
	invoker := table.LookupFunction(f.module, 0, fn.invoker, integers, integers[:fn.results])
	if f.failed = invoker.CallWithStack(f.with(ctx), stack) != nil; f.failed {
		return 0
	}
	return uint32(stack[0])
}
