package editor

import (
	"context"
	"regexp"
	"strconv"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/launch"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/task"
)

// isCode reports whether an item is a script or a shader of a project.
func isCode(item *listing.Item) bool { return item != nil && item.Entry != nil && item.Entry.Text() }

// openText opens a script or a shader in the user's own editor.
func (s *session) openText(item *listing.Item) { s.openTextAt(item, 1) }

func (s *session) openTextAt(item *listing.Item, line int) {
	command, file := s.settings.CodeEditor, s.ws.Project.Abs(item.Path)
	s.locks.unlessHeld([]string{item.Path}, "Open it", func() {
		task.Start(s.ws.Tasks, "", func(ctx context.Context, _ *task.Task) (bool, error) {
			return true, launch.Edit(ctx, command, file, line)
		},
			func(_ bool, err error) { s.log.Fail(err) })
	})
}

// followLine goes to what a line of the console is about: the first place in code that it names, or else its asset.
func (s *session) followLine(d diag.Diagnostic) {
	if m := regexp.MustCompile(`(content/[^:\n]+)(?:: line |:)(\d+)`).FindStringSubmatch(d.Error()); m != nil && isCode(s.ws.Listing.At(m[1])) {
		line, _ := strconv.Atoi(m[2]) // One past any file's end is as good.
		s.openTextAt(s.ws.Listing.At(m[1]), line)
		return
	}
	_ = s.revealNamed(d.File) // Not every line is about an asset.
}
