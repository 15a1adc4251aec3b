package vfs

// Folders returns the path of every folder that the index covers, the empty ones
// too, each before those in it.
func (x *Index) Folders() []string {
	paths := make([]string, len(x.tree.Dirs))
	for i := range x.tree.Dirs {
		paths[i] = x.tree.Dirs[i].Path
	}
	return paths
}

// ComparePaths orders paths as Index.Entries has them.
func ComparePaths(a, b string) int { return order(a, b) }
