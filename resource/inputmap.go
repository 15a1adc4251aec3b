package resource

// InputMap names what a player can do. It has no payload.
type InputMap struct {
	// Actions lists, for each action, the keys and buttons that trigger it.
	Actions map[string][]string
}
