package screen

// IgnoresPause keeps the nodes of an interface running while the world is paused.
func (*Root) IgnoresPause() {}
