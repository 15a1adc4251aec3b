package svg

import (
	"bytes"
	"compress/gzip"
	"io"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/gibbon-engine/gibbon/diag"
)

const gzipMagic = "\x1f\x8b"

// Text returns the SVG text of a file: unpacked if it is .svgz, no longer in
// UTF-16, without a byte order mark, and with LF line ends.
func Text(data []byte) ([]byte, error) {
	limit := MaxText
	if bytes.HasPrefix(data, []byte(gzipMagic)) {
		limit = min(limit, 1<<20+100*len(data))
		var err error
		if data, err = gunzip(data, limit+1); err != nil {
			return nil, diag.Errorf(CodeSyntax, "the compressed data is damaged: %w", err).Fix("export the file again")
		}
	}
	if len(data) > limit {
		return nil, diag.Errorf(CodeLimit, "the SVG text is larger than the %d bytes allowed for this file", limit)
	}
	text, err := decodeMarked(data)
	if err != nil {
		return nil, diag.Errorf(CodeSyntax, "the text cannot be decoded: %w", err)
	}
	if bytes.IndexByte(text, '\r') >= 0 {
		text = bytes.ReplaceAll(bytes.ReplaceAll(text, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	}
	return text, nil
}

func decodeMarked(data []byte) ([]byte, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	return text, err
}

func gunzip(data []byte, limit int) ([]byte, error) {
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(r, int64(limit)))
}

// Sniff reports whether data is XML whose root element is svg.
func Sniff(data []byte) bool {
	const headSize = 16 << 10
	head := data[:min(len(data), headSize)]
	if bytes.HasPrefix(data, []byte(gzipMagic)) {
		head, _ = gunzip(data, headSize) // A damaged file still shows what it is.
	}
	if len(head) == 0 || strings.IndexByte("< \t\r\n\xef\xfe\xff", head[0]) < 0 {
		return false
	}
	head, _ = decodeMarked(head) // What could be decoded is enough.
	rest := string(head)
	for {
		rest = strings.TrimLeft(rest, " \t\r\n]>")
		switch {
		case strings.HasPrefix(rest, "<!--"):
			_, rest, _ = strings.Cut(rest, "-->")
		case strings.HasPrefix(rest, "<?"), strings.HasPrefix(rest, "<!"):
			rest = rest[1+indexUnquoted(rest[1:], "<>"):]
		default:
			name := rest[:indexUnquoted(rest, " \t\r\n/>")]
			return name == "<svg" || strings.HasPrefix(name, "<") && strings.HasSuffix(name, ":svg")
		}
	}
}

// indexUnquoted returns the index of the first of chars that stands outside
// quotes, or len(s).
func indexUnquoted(s, chars string) int {
	var quote byte
	for i := range len(s) {
		switch c := s[i]; {
		case quote != 0:
			if c == quote {
				quote = 0
			}
		case c == '"' || c == '\'':
			quote = c
		case strings.IndexByte(chars, c) >= 0:
			return i
		}
	}
	return len(s)
}

// entities are the general entities of a DOCTYPE, in which Illustrator keeps
// namespaces and styles. They may refer to each other and hold markup, which
// encoding/xml does not follow, so they are replaced before it reads the text.
type entities struct {
	values map[string]string
	report *report
	out    []byte
	room   int
	line   int
}

// expandEntities returns text without its entity declarations and with the
// references to them replaced. Lines keep their numbers.
func expandEntities(text []byte, r *report) []byte {
	if !bytes.Contains(text, []byte("<!ENTITY")) {
		return text
	}
	s := string(text)
	start := strings.Index(s, "<!DOCTYPE")
	if start < 0 {
		return text
	}
	rest := s[start:]
	if rest = rest[indexUnquoted(rest, "[>"):]; !strings.HasPrefix(rest, "[") {
		return text
	}
	e := entities{values: map[string]string{}, report: r, room: 1<<20 + 8*len(text)}
	e.line = 1 + strings.Count(s[:len(s)-len(rest)], "\n")
	e.out = append(e.out, s[:len(s)-len(rest)]...)
	for rest = rest[1:]; rest != "" && rest[0] != ']'; {
		n := 1
		if strings.HasPrefix(rest, "<!--") {
			_, after, _ := strings.Cut(rest, "-->")
			n = len(rest) - len(after)
		} else if rest[0] == '<' {
			n = indexUnquoted(rest, ">")
			e.declare(rest[:n])
		}
		for range strings.Count(rest[:n], "\n") {
			e.out = append(e.out, '\n')
			e.line++
		}
		rest = rest[n:]
	}
	e.expand(strings.TrimPrefix(rest, "]"), 0)
	return e.out
}

func (e *entities) declare(declaration string) {
	rest, ok := strings.CutPrefix(declaration, "<!ENTITY")
	rest = trim(rest)
	name := rest[:indexUnquoted(rest, spaces)]
	if _, known := e.values[name]; !ok || known || name == "%" {
		return
	}
	value := trim(rest[len(name):])
	if unquote(value) == value {
		e.report.warn(e.line, CodeReference, "put its text in the file", "the entity %.40q lies outside the file and is not read", name)
		value = ""
	}
	value = strings.ReplaceAll(unquote(value), "\n", " ")
	if !strings.Contains(value, "<") {
		value = strings.ReplaceAll(strings.ReplaceAll(value, `"`, "&quot;"), "'", "&apos;")
	}
	e.values[name] = value
}

func (e *entities) expand(s string, depth int) {
	const maxName, maxNesting = 128, 16
	for s != "" && e.report.err == nil {
		plain, _, _ := strings.Cut(s[1:], "&")
		n := 1 + len(plain)
		name, _, ended := strings.Cut(plain[:min(len(plain), maxName)], ";")
		if value, ok := e.values[name]; ok && ended && s[0] == '&' {
			if e.room -= len(value) + 8; e.room < 0 || depth == maxNesting {
				e.report.fail(diag.Errorf(CodeLimit, "the entity %.40q expands far beyond the size of the file", name).
					Fix("save the file without entities"), e.line)
				return
			}
			e.expand(value, depth+1)
			s, n = s[len(name)+2:], n-len(name)-2
		}
		e.out = append(e.out, s[:n]...)
		e.line += strings.Count(s[:n], "\n")
		s = s[n:]
	}
}
