package wire

import "github.com/gibbon-engine/gibbon/diag"

// Diagnostic appends d.
func (w *Writer) Diagnostic(d diag.Diagnostic) {
	for _, s := range []string{string(d.Severity), string(d.Code), d.File, d.Place, d.Cause, d.Remedy} {
		w.Text(s)
	}
}

// Diagnostics appends a list.
func (w *Writer) Diagnostics(list []diag.Diagnostic) {
	w.Int(len(list))
	for _, d := range list {
		w.Diagnostic(d)
	}
}

// Diagnostic reads one.
func (r *Reader) Diagnostic() diag.Diagnostic {
	return diag.Diagnostic{
		Severity: diag.Severity(r.Text()), Code: diag.Code(r.Text()),
		File: r.Text(), Place: r.Text(), Cause: r.Text(), Remedy: r.Text(),
	}
}

// Diagnostics reads a list.
func (r *Reader) Diagnostics() (list []diag.Diagnostic) {
	for n := r.Int(); n > 0 && *r != ""; n-- {
		list = append(list, r.Diagnostic())
	}
	return list
}
