package sdl

// What opening a sound device takes.
const (
	InitAudio       = 0x10
	DefaultPlayback = 0xffffffff
	AudioFloat32    = 0x8120 // little-endian
)

// An AudioSpec is an SDL_AudioSpec.
type AudioSpec struct{ Format, Channels, Rate int32 }
