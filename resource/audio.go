package resource

// Audio is the properties of a sound. The payload is the audio file as it came.
type Audio struct {
	Container string `gibbon:",fixed"`
}
