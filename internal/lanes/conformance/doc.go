// Package conformance holds generated kernels that use every feature of package lanes, so that its
// tests can hold the three paths to each other and to plain Go. Nothing else imports it.
package conformance

//go:generate go run ./gen
