// Package extract turns cooked assets into ordinary files, so that people can
// look at what the cook made or use it in another engine.
//
// Each function is a pure function of the cooked bytes, checks them before it
// trusts them, and may be called concurrently.
package extract
