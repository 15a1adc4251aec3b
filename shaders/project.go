package shaders

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
)

// The files by which the passes reach a project's shader, which the cook writes,
// and the one pass that an effect is compiled into.
const (
	MaterialHook = "material.glsl"
	EffectHook   = "effect.glsl"
	EffectPass   = "effect.comp"
)

// Sum sums up Source, with either kind of line end. What only draws uses [Version], and so links no GLSL.
func Sum() string {
	hash := sha256.New()
	entries, _ := Source.ReadDir(".") // What is embedded can be read.
	for _, e := range entries {
		text, _ := Source.ReadFile(e.Name())
		hash.Write(append([]byte(e.Name()+"\x00"), bytes.ReplaceAll(text, []byte("\r"), nil)...))
	}
	return hex.EncodeToString(hash.Sum(nil)[:8])
}
