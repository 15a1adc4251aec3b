package main

import (
	"testing"

	"github.com/gibbon-engine/gibbon/examples/internal/craft/crafttest"
)

func TestKhronosValidatorAcceptsTheScene(t *testing.T) { crafttest.Validate(t, stillLife()) }
