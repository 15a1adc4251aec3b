// Package simd chooses which of a generated kernel's paths runs. All paths give the same bytes.
//
// The level is an argument of every kernel rather than a switch: products pass [Best], and tests
// range over [Levels]. Everything here is safe for concurrent use.
package simd

import (
	"fmt"
	"os"
	"sync"

	"golang.org/x/sys/cpu"
)

// Level is an instruction set that kernels are generated for. Each includes those below it.
type Level uint8

// The levels, from the slowest to the fastest.
const (
	Portable Level = iota // plain Go
	AVX2
	AVX512 // F, BW, DQ and VL
)

// Env names the environment variable that caps the level: portable, avx2 or avx512.
const Env = "GIBBON_SIMD"

var names = [...]string{Portable: "portable", AVX2: "avx2", AVX512: "avx512"}

// String returns the level's name as [Env] spells it.
func (l Level) String() string { return names[l] }

// Supported returns the highest level that this CPU and operating system can run.
func Supported() Level {
	switch x := &cpu.X86; {
	case x.HasAVX2 && x.HasAVX512F && x.HasAVX512BW && x.HasAVX512DQ && x.HasAVX512VL:
		return AVX512
	case x.HasAVX2:
		return AVX2
	}
	return Portable
}

// Levels returns every level that this machine can run, [Portable] first, whatever [Env] says.
func Levels() []Level {
	return []Level{Portable, AVX2, AVX512}[:Supported()+1]
}

// Capped returns the highest supported level that a value of [Env] allows. An empty value sets no
// cap. Nor does an unknown one, which is also reported as an error.
func Capped(value string) (Level, error) {
	for l, name := range names {
		if value == name {
			return min(Level(l), Supported()), nil
		}
	}
	if value != "" {
		return Supported(), fmt.Errorf("%s=%q is ignored: use portable, avx2 or avx512", Env, value)
	}
	return Supported(), nil
}

var chosen = sync.OnceValues(func() (Level, error) { return Capped(os.Getenv(Env)) })

// Best returns the level to run kernels at. It reads [Env] once.
func Best() Level {
	l, _ := chosen()
	return l
}

// EnvError reports a value of [Env] that [Best] had to ignore.
func EnvError() error {
	_, err := chosen()
	return err
}
