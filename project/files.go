package project

import (
	"crypto/sha256"
	"io"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// File is an open resource file whose header has been read. Its errors name it.
type File struct {
	*resource.Header
	path string
	file interface {
		io.ReaderAt
		io.Closer
	}
	offset int64
}

// OpenFile opens the resource at a path in the project. A text asset has a header
// made for it, and its clean text as the payload.
func (p *Project) OpenFile(name string) (*File, error) {
	f, err := p.openFile(name)
	if err != nil {
		return nil, err
	}
	return f, nil
}

// openFile also returns, closed and with the error, a file whose header is sound
// and whose size is wrong.
func (p *Project) openFile(name string) (*File, error) {
	if f, ok, err := p.openText(name); ok {
		return f, err
	}
	file, err := disk.Open(p.Abs(name))
	if err != nil {
		return nil, err
	}
	f := &File{path: name, file: file}
	info, err := file.Stat()
	if err == nil {
		f.Header, f.offset, err = resource.ReadHeader(file, info.Size())
	}
	if err != nil {
		f.Close()
	}
	return f, diag.In(name, "resource.damaged", err)
}

// Close closes the file.
func (f *File) Close() { _ = f.file.Close() } // It was only read.

// PayloadSize returns the size of the payload.
func (f *File) PayloadSize() int {
	if f.Payload == nil {
		return 0
	}
	return int(f.Payload.Size)
}

// ReadPayload fills buf, of PayloadSize bytes, and checks it against the header's hash.
func (f *File) ReadPayload(buf []byte) error {
	_, err := io.ReadFull(io.NewSectionReader(f.file, f.offset, int64(len(buf))), buf)
	if err == nil {
		err = f.Check(resource.HashOf(buf))
	}
	return diag.In(f.path, "resource.damaged", err)
}

// verify checks the payload without holding it.
func (f *File) verify() error {
	sum := sha256.New()
	_, err := io.Copy(sum, io.LimitReader(io.NewSectionReader(f.file, f.offset, int64(f.PayloadSize())), int64(f.PayloadSize())))
	if err == nil {
		err = f.Check(resource.Hash(sum.Sum(nil)))
	}
	return diag.In(f.path, "resource.damaged", err)
}

// Header reads a resource's header.
func (p *Project) Header(e *vfs.Entry) (*resource.Header, error) {
	f, err := p.OpenFile(e.Path)
	if err != nil {
		return nil, err
	}
	f.Close()
	return f.Header, nil
}

// Resource reads a whole resource and checks its payload.
func (p *Project) Resource(e *vfs.Entry) (*resource.Header, []byte, error) {
	f, err := p.OpenFile(e.Path)
	if err != nil {
		return nil, nil, err
	}
	defer f.Close()
	payload := make([]byte, f.PayloadSize())
	return f.Header, payload, f.ReadPayload(payload)
}

// encode returns a header's bytes, having checked its properties against its type.
func (s *State) encode(name string, h *resource.Header) ([]byte, []resource.Edge, error) {
	_, edges, err := s.Registry.Bind(h.Type, h.Effective())
	var text []byte
	if err == nil {
		text, err = h.Marshal()
	}
	return text, edges, diag.In(name, "resource.field", err)
}

// rewrite stages the resource e at a path, with its header changed by edit.
func (s *Session) rewrite(c *change, e *vfs.Entry, to string, edit func(*resource.Header) error) error {
	if e.Text() {
		return diag.Errorf("set.key", "a %s has no properties", e.Type).In(e.Path).Fix("edit its text, or what refers to it")
	}
	h, payload, err := s.Resource(e)
	if err != nil {
		return err
	}
	before, err := h.Marshal()
	if err == nil {
		err = edit(h)
	}
	if err != nil {
		return diag.In(e.Path, "resource.field", err)
	}
	text, _, err := s.encode(e.Path, h)
	if err != nil || to == e.Path && string(text) == string(before) {
		return err
	}
	return c.Write(to, text, payload)
}
