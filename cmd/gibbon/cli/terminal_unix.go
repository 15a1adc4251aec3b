//go:build unix

package cli

import "os"

// takesEscapes reports whether f, if it is a terminal, follows escape sequences.
func takesEscapes(*os.File) bool { return os.Getenv("TERM") != "dumb" }
