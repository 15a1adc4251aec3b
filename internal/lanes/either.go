package lanes

// Either returns portable on the portable path, and vector on the others. It chooses between two
// descriptions of a step whose fastest form differs, such as a table and a polynomial. They must give
// the same bits, which only the kernel's own test can show.
func Either[T any](k *Kernel, portable, vector T) T {
	if k.portable() {
		return portable
	}
	return vector
}
