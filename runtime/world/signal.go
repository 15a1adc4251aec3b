package world

import (
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
)

// maxEmitting is how deep signals may cause signals, which ends a circle of them.
const maxEmitting = 64

// A Signal is something that a node announces. The sender fills in the name and
// whichever of the last three it has to say.
type Signal struct {
	Name string
	From Node
	// Call is what the connection asks of the receiver.
	Call string

	Number float64
	Text   string
	Node   Node
}

// A connection leads to a function or, failing that, to a node.
type connection struct {
	resource.Connection
	listener     func(Signal)
	to           Node
	stored, gone bool
}

// Connect has a function called for each of a node's signals with a name, until
// the node is gone or the result is called.
func (n Node) Connect(signal string, listener func(Signal)) (disconnect func()) {
	return n.connect(&connection{Connection: resource.Connection{Signal: signal}, listener: listener})
}

// ConnectTo has each [Receiver] of another node get this node's signals with a
// name, as a connection in a scene does, until either node is gone. Any node
// also heeds the calls "show", "hide" and "remove".
func (n Node) ConnectTo(signal string, to Node, call string) (disconnect func()) {
	return n.connect(&connection{Connection: resource.Connection{Signal: signal, Call: call}, to: to})
}

func (n Node) connect(c *connection) func() {
	if n.Alive() {
		n.disconnect(func(c *connection) bool { return c.listener == nil && !c.stored && !c.to.Alive() })
		n.w.connections[n.slot] = append(n.w.connections[n.slot], c)
	}
	return func() { n.disconnect(func(other *connection) bool { return other == c }) }
}

// disconnect makes a new list, since an Emit may be going through the old one.
func (n Node) disconnect(which func(*connection) bool) {
	if n.Alive() && slices.ContainsFunc(n.w.connections[n.slot], which) {
		n.w.connections[n.slot] = slices.DeleteFunc(slices.Clone(n.w.connections[n.slot]), func(c *connection) bool {
			c.gone = which(c)
			return c.gone
		})
	}
}

// Emit delivers a signal at once, to its connections in the order they were made.
func (n Node) Emit(s Signal) {
	if !n.Alive() {
		return
	}
	w := n.w
	if w.emitting++; w.emitting > maxEmitting {
		w.log.Error("signals cause one another without end, and are cut off", "node", n.String(), "signal", s.Name)
		w.runaway = true
	}
	defer func() {
		w.emitting--
		w.runaway = w.runaway && w.emitting > 0
	}()
	for _, c := range w.connections[n.slot] {
		if c.Signal == s.Name && !c.gone && !w.runaway {
			n.deliver(c, s)
		}
	}
}

func (n Node) deliver(c *connection, s Signal) {
	if s.From, s.Call = n, c.Call; c.Argument != "" {
		s.Text = c.Argument
	}
	to := c.to
	switch {
	case c.listener != nil:
		c.listener(s)
		return
	case c.stored && c.To.ID == "":
		to = n
	case c.stored:
		to = n.Resolve(c.To)
	}
	heard := true
	switch s.Call {
	case "show", "hide":
		to.SetHidden(s.Call == "hide")
	case "remove":
		to.Remove()
	default:
		heard = !to.Alive()
	}
	if to.Alive() {
		for _, store := range to.w.stores {
			heard = store.receive(to, s) || heard
		}
	}
	if !heard {
		n.w.log.Warn("a signal is connected to a node that has nothing to receive it", "node", n.String(), "signal", s.Name, "to", to.String(), "call", s.Call)
	}
}
