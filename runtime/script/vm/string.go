package vm

import (
	"strings"
	"unsafe"
)

const (
	// shortString is the longest that is cut from a shared chunk.
	shortString = 256
	chunkSize   = 2048
)

// stringHeap makes strings, which never change, as cheap to extend as buffers.
// A string that ends where its buffer's used part ends is extended in place: the
// shorter string is a prefix of the longer, and both stay valid.
type stringHeap struct {
	chunk []byte
	// growing are the buffers of the long strings last made, used in turn.
	growing [4][]byte
	next    int
}

// extend appends b to a in buffer, if a lies at its end and there is room.
func extend(buffer *[]byte, a, b string) (Ref, bool) {
	used := len(*buffer)
	if len(a) > used || len(b) > cap(*buffer)-used || unsafe.StringData(a) != &(*buffer)[used-len(a)] {
		return Ref{}, false
	}
	*buffer = (*buffer)[:used+len(b)]
	copy((*buffer)[used:], b)
	return Ref{unsafe.Pointer(&(*buffer)[used-len(a)]), len(a) + len(b)}, true
}

// concat keeps nothing of b, which may lie on the stack.
func (m *Machine) concat(a, b string) Ref {
	if b == "" {
		return Text(a)
	}
	h, n := &m.strings, len(a)+len(b)
	m.Spend(1 + len(b)/bytesPerStep)
	buffer := &h.chunk
	if n <= shortString {
		if a != "" {
			if s, ok := extend(buffer, a, b); ok {
				return s
			}
		}
		if n > cap(h.chunk)-len(h.chunk) {
			m.charge(chunkSize)
			h.chunk = make([]byte, 0, chunkSize)
		}
	} else {
		for i := 0; i < len(h.growing) && a != ""; i++ {
			if s, ok := extend(&h.growing[i], a, b); ok {
				if h.next == i { // Spare a buffer that is in use.
					h.next = (i + 1) % len(h.growing)
				}
				return s
			}
		}
		m.charge(n + len(a)/2)
		buffer, h.next = &h.growing[h.next], (h.next+1)%len(h.growing)
		*buffer = make([]byte, 0, n+len(a)/2)
	}
	start := len(*buffer)
	*buffer = (*buffer)[:start+n]
	made := (*buffer)[start:]
	copy(made[copy(made, a):], b)
	return Ref{unsafe.Pointer(&made[0]), n}
}

// part returns a part of s. A short part of a long string is copied, so that it
// does not keep the rest alive unseen by an audit.
func (m *Machine) part(s string, from, to int) Ref {
	if len(s) > chunkSize && to-from < len(s)/2 {
		return m.concat("", s[from:to])
	}
	return Text(s[from:to])
}

// rest returns the end of count bytes from a position, where a negative count is all.
func rest(s string, from int, count uint64) int {
	if int32(count) < 0 {
		return len(s)
	}
	return min(len(s), from+int(int32(count)))
}

// stringMethod returns a method of strings. One that is not const returns the new string.
func stringMethod(name string, t *Type) Native {
	method := func(do func(m *Machine, s string, w *Words, r *Refs)) Native {
		return func(m *Machine, w *Words, r *Refs) { do(m, r[0].Text(), w, r) }
	}
	splice := func(m *Machine, s string, from int, count uint64, with string) Ref {
		if from > len(s) {
			m.outOfRange(from, len(s))
		}
		return m.concat(m.concat(s[:from], with).Text(), s[rest(s, from, count):])
	}
	switch name {
	case "isEmpty()":
		return method(func(_ *Machine, s string, w *Words, _ *Refs) { w.SetBool(s == "") })
	case "opCmp(string)":
		return method(func(m *Machine, s string, w *Words, r *Refs) {
			m.Spend(len(s) / bytesPerStep)
			w.SetInt(strings.Compare(s, r[1].Text()))
		})
	case "substr(uint,int)":
		return method(func(m *Machine, s string, w *Words, r *Refs) {
			from := min(w.Uint(0), len(s))
			r[0] = m.part(s, from, rest(s, from, w[1]))
		})
	case "insert(uint,string)":
		return method(func(m *Machine, s string, w *Words, r *Refs) { r[0] = splice(m, s, w.Uint(0), 0, r[1].Text()) })
	case "erase(uint,int)":
		return method(func(m *Machine, s string, w *Words, r *Refs) { r[0] = splice(m, s, w.Uint(0), w[1], "") })
	case "set_opIndex(uint,uint8)":
		return method(func(m *Machine, s string, w *Words, r *Refs) {
			if w.Uint(0) >= len(s) {
				m.outOfRange(w.Uint(0), len(s))
			}
			r[0] = splice(m, s, w.Uint(0), 1, string([]byte{byte(w[1])}))
		})
	case "resize(uint)":
		return method(func(m *Machine, s string, w *Words, r *Refs) {
			more := max(0, w.Uint(0)-len(s))
			m.charge(more)
			r[0] = m.concat(m.part(s, 0, min(w.Uint(0), len(s))).Text(), strings.Repeat("\x00", more))
		})
	case "split(string)":
		return method(func(m *Machine, s string, _ *Words, r *Refs) {
			parts := []string{s}
			if by := r[1].Text(); by != "" {
				m.Spend(len(s) / 4)
				m.charge(refSize * strings.Count(s, by))
				parts = strings.Split(s, by)
			}
			r[0] = m.Strings(t.Elem, parts).Ref()
		})
	case "findFirst(string,uint)":
		return search(true, strings.Index)
	case "findFirstOf(string,uint)":
		return search(true, byteSearch(true, true))
	case "findFirstNotOf(string,uint)":
		return search(true, byteSearch(true, false))
	case "findLastOf(string,int)":
		return search(false, byteSearch(false, true))
	case "findLastNotOf(string,int)":
		return search(false, byteSearch(false, false))
	case "findLast(string,int)":
		return method(func(m *Machine, s string, w *Words, r *Refs) {
			m.Spend(len(s) / 4)
			w.SetInt(strings.LastIndex(s[:min(len(s), w.Uint(0)+len(r[1].Text()))], r[1].Text()))
		})
	}
	return nil
}

// search returns the method that searches on from a position, or back from it.
func search(forward bool, index func(s, what string) int) Native {
	return func(m *Machine, w *Words, r *Refs) {
		s, what, at, found := r[0].Text(), r[1].Text(), w.Uint(0), -1
		passed := len(s)
		switch {
		case !forward:
			found = index(s[:min(len(s), at+1)], what)
		case at <= len(s):
			if found = index(s[at:], what); found >= 0 {
				passed, found = found, found+at
			}
		}
		m.Spend((passed + len(what)) / 4)
		w.SetInt(found)
	}
}

// byteSearch returns a search for the first or last byte that is or is not in a set.
func byteSearch(first, member bool) func(s, set string) int {
	return func(s, set string) int {
		var in [256]bool
		for i := range len(set) {
			in[set[i]] = true
		}
		for n := range len(s) {
			if !first {
				n = len(s) - 1 - n
			}
			if in[s[n]] == member {
				return n
			}
		}
		return -1
	}
}
