package resource

import (
	"bytes"
	"errors"
	"strconv"

	"github.com/tailscale/hujson"
)

// comments holds the text between the values of a hand-edited file, where it has a
// comment, by the place of what it stands beside.
type comments map[string][]byte

// withComments returns canonical text with the comments of an earlier text, each
// beside the member that it was beside. Those of a member that is gone go with it.
func withComments(canonical, earlier []byte) ([]byte, error) {
	c, err := commentsOf(earlier)
	if err != nil {
		return nil, err
	}
	return c.addTo(canonical)
}

// MergeComments returns canonical text with the comments of two texts that were both
// edited from base. Where both changed the same comment, it has both.
func MergeComments(canonical, base, ours, theirs []byte) ([]byte, error) {
	was, errBase := commentsOf(base)
	mine, errOurs := commentsOf(ours)
	other, errTheirs := commentsOf(theirs)
	if err := errors.Join(errBase, errOurs, errTheirs); err != nil {
		return nil, err
	}
	for place, text := range was {
		if other[place] == nil && bytes.Equal(mine[place], text) {
			delete(mine, place)
		}
	}
	for place, text := range other {
		switch {
		case bytes.Equal(text, was[place]), bytes.Equal(text, mine[place]):
		case bytes.Equal(mine[place], was[place]):
			mine[place] = text
		default:
			mine[place] = append(mine[place], text...)
		}
	}
	return mine.addTo(canonical)
}

func commentsOf(text []byte) (comments, error) {
	text = bytes.ReplaceAll(bytes.TrimPrefix(text, []byte(ByteOrderMark)), []byte("\r\n"), []byte("\n"))
	// A comment on the last line needs its line end.
	file, err := hujson.Parse(append(bytes.TrimRight(text, " \t\r\n"), '\n'))
	if err != nil {
		return nil, err
	}
	c := comments{}
	eachGap(&file, c.take)
	return c, nil
}

func (c comments) addTo(canonical []byte) ([]byte, error) {
	file, err := hujson.Parse(canonical)
	if err != nil {
		return nil, err
	}
	eachGap(&file, c.put)
	return file.Pack(), nil
}

// take files the rest of a gap's first line under what precedes it, and the other
// lines under what follows. In a gap of one line, all goes with what follows.
func (c comments) take(gap *hujson.Extra, after, before string) {
	end := firstLineEnd(*gap)
	for place, text := range map[string][]byte{after: (*gap)[:end], before: (*gap)[end:]} {
		if bytes.IndexByte(text, '/') >= 0 {
			c[place] = append(c[place], text...)
		}
	}
}

// firstLineEnd returns the first line end outside a block comment, or 0.
func firstLineEnd(gap []byte) int {
	for i := 0; i < len(gap); i++ {
		switch rest := gap[i:]; {
		case rest[0] == '\n' || bytes.HasPrefix(rest, []byte("//")):
			return i + bytes.IndexByte(rest, '\n')
		case bytes.HasPrefix(rest, []byte("/*")):
			i += 3 + bytes.Index(rest[2:], []byte("*/"))
		}
	}
	return 0
}

func (c comments) put(gap *hujson.Extra, after, before string) {
	first, rest := c[after], c[before]
	if rest == nil {
		rest = *gap
	}
	if first != nil && !bytes.HasPrefix(rest, []byte("\n")) {
		rest = append([]byte("\n"), rest...)
	}
	*gap = append(bytes.Clone(first), rest...)
}

// eachGap visits each stretch between the tokens of a file, with the names of the
// places that it comes after and before.
func eachGap(file *hujson.Value, visit func(gap *hujson.Extra, after, before string)) {
	var walk func(v *hujson.Value, path, after string)
	// around visits a gap that canonical text leaves empty, such as one before a comma.
	around := func(gap *hujson.Extra, place string) { visit(gap, place+"1", place+"2") }
	walk = func(v *hujson.Value, path, after string) {
		visit(&v.BeforeExtra, after, path+"\x00value")
		last := path + "\x00open"
		switch t := v.Value.(type) {
		case *hujson.Object:
			for i := range t.Members {
				m := &t.Members[i]
				at := path + "/" + strconv.Quote(m.Name.Value.(hujson.Literal).String())
				visit(&m.Name.BeforeExtra, last, at+"\x00name")
				around(&m.Name.AfterExtra, at+"\x00colon")
				walk(&m.Value, at, at+"\x00colon")
				last = at
			}
			visit(&t.AfterExtra, last, path+"\x00close")
		case *hujson.Array:
			for i := range t.Elements {
				at := path + "/" + strconv.Itoa(i)
				walk(&t.Elements[i], at, last)
				last = at
			}
			visit(&t.AfterExtra, last, path+"\x00close")
		}
		around(&v.AfterExtra, path+"\x00comma")
	}
	walk(file, "", "\x00start")
}
