// Package extract turns cooked assets into ordinary files, so that people can
// look at what the cook made or use it in another engine.
//
// Each function is a pure function of the cooked bytes, checks them before it
// trusts them, and may be called concurrently.
//
// A .glb holds the full level of detail as floats, with each texture's largest mip
// as PNG, requires no extension, and is under 4 GiB. Placed scenes are expanded.
// What glTF forbids becomes the nearest thing that it allows, and components have
// no form in it. A .png has layers and faces below one another, BC5's z rebuilt,
// and high dynamic range clamped.
package extract
