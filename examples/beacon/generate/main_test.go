package main

import (
	"testing"

	"github.com/gibbon-engine/gibbon/examples/internal/craft/crafttest"
)

func TestKhronosValidatorAcceptsTheModels(t *testing.T) { crafttest.Validate(t, sources()) }
