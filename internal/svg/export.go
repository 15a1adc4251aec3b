package svg

import "github.com/gibbon-engine/gibbon/internal/outline"

// AppendPath adds to p what the d attribute of a path element describes. It
// returns the text from the first mistake on, which is empty if there is none.
func AppendPath(p *outline.Path, data string) (unread string) { return readPathData(p, data) }
