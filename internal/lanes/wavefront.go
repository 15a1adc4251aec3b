package lanes

// Wavefront is a [Kernel.Loop] whose items form a chain: in each round, an item may load what an
// item of a lower number stored in an earlier round. That is the one way in which items may touch
// the same bytes, and it suits recurrences that run down and across an image at once, with a row
// for each item and each row a few columns behind the one above.
//
// It holds on every path because items start in rising order, a register's items end their rounds
// together, and loads and stores keep their order. No other byte may be stored by one item and
// touched by another.
func (k *Kernel) Wavefront(rounds Scalar, body func(round Scalar)) { k.Loop(rounds, body) }
