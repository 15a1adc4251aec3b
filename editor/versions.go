package editor

import (
	"cmp"
	"context"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/git"
	"github.com/gibbon-engine/gibbon/editor/listing"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/flex"
)

const panelVersions = "git"

// The pages of the Git panel.
const (
	pageChanges = iota
	pageHistory
	pageLocks
)

// versions is the Git panel: what has changed, the history of a file or a folder, and the locks.
type versions struct {
	*session
	root, patchView     *ui.Widget
	tabs                [3]*ui.Button
	add, revert, unlock *ui.Button
	subject             *ui.Label
	list, patch         *ui.List
	empty, noPatch      *notice

	page int
	// changes, commits and held are the rows of each page. of is the path whose history it is.
	changes []git.Change
	commits []git.Commit
	held    git.Locks
	of      string
	// lines is the patch, and rows that wrapped to the panel, since a scene's node is one long line.
	lines, rows []string

	listing, patching task.Latest
}

func newVersions(s *session) *versions {
	v := &versions{session: s, empty: newNotice(), noPatch: newNotice(), subject: small("", ui.Grow(1), ui.Margin(0, 6)), of: "."}
	bar := toolbar(ui.Gap(4))
	for i, title := range []string{"Changes", "History", "Locks"} {
		v.tabs[i] = ui.NewButton(title, func() { v.turnTo(i) }, ui.Flat(), ui.Name("git:"+title))
		bar.Add(v.tabs[i])
	}
	v.add = ui.NewButton("Add", func() { s.ws.Add(v.chosen()) }, ui.WithIcon(ui.IconPlus), ui.Name("git:add"), ui.Tip("Add to the next commit"))
	v.revert = ui.NewButton("Revert…", func() { s.askToRevert(v.chosen()) }, ui.WithIcon(ui.IconUndo), ui.Name("git:revert"))
	v.unlock = ui.NewButton("Unlock", func() { s.locks.release(v.chosenLocks()) }, ui.Name("git:unlock"))
	bar.Add(v.subject, v.add, v.revert, v.unlock, ui.NewIconButton(ui.IconRefresh, "Ask git and the server of locks again", func() {
		s.ws.ReadGit()
		s.locks.read()
		v.turnTo(v.page)
	}, ui.Name("git:refresh")))
	v.list = ui.NewList(26, v.newRow, ui.Grow(1), ui.Pad(4), ui.Name("git-list"))
	v.list.OnSelect = v.heedList
	v.list.OnActivate = func(i int) { _ = s.revealNamed(v.pathAt(i)) } // Not every file is an asset.
	v.patch = ui.NewList(18, v.newLine, ui.Grow(1), ui.Mono(), ui.TextSize(12), ui.On(ui.Resized, func(*ui.Event) { v.wrap() }))
	v.patchView = ui.Column(ui.Background(ui.Field), v.patch, v.noPatch)
	v.root = ui.Column(ui.Grow(1), bar, ui.Divider(), ui.Column(ui.Grow(1), ui.NewSplit(flex.Row, 0.5, v.list, v.patchView, ui.Grow(1)), v.empty.Add(ui.Background(ui.Panel))))
	s.ws.Marked.Listen(func(*workspace.Workspace) { v.refresh() })
	s.selected.Listen(func([]*listing.Item) {
		if v.page == pageHistory && v.root.Shown() && s.current() != nil {
			v.showHistory(s.current().Path)
		}
	})
	v.turnTo(pageChanges)
	return v
}

// gitCommands returns those for what is chosen in the content browser.
func (s *session) gitCommands() []*command {
	files := func() []string { return s.ws.WithSources(s.browser.chosen()) }
	// A commit needs a model's images. Others may use them too, so they are not reverted with it.
	needed := func() []string { return s.ws.WithSources(s.ws.WithImages(s.browser.chosen())) }
	whole := func(files []string) []git.Change { return s.ws.Git.Below(s.ws.WithImported(files)...) }
	has := func(files func() []string, test func(git.Change) bool) func() bool {
		return func() bool { return s.ws.Git.Changes != nil && slices.ContainsFunc(s.ws.Git.Below(files()...), test) }
	}
	return []*command{
		{menu: menuAsset, title: "Add to git", icon: glyphBranch, enabled: has(needed, git.Change.Addable), run: func() { s.ws.Add(whole(needed())) }, apart: true},
		{menu: menuAsset, title: "Revert to the last commit…", enabled: has(files, git.Change.Revertible), run: func() { s.askToRevert(whole(files())) }},
		{menu: menuAsset, title: "History", enabled: func() bool { return s.ws.Git.Branch != "" }, run: func() {
			s.dock.Show(panelVersions)
			s.versions.showHistory(append(s.browser.chosen(), s.browser.folder.Path)[0])
		}},
		{menu: menuAsset, title: "Lock", icon: ui.IconLock, enabled: func() bool { return s.locks.used && len(s.locks.lockable()) > 0 }, run: func() { s.locks.take(s.locks.lockable()) }},
		{menu: menuAsset, title: "Unlock", enabled: func() bool { return len(s.locks.Below(true, files()...)) > 0 }, run: func() { s.locks.release(s.locks.Below(true, files()...)) }},
	}
}

func (s *session) askToRevert(changes []git.Change) {
	changes = slices.DeleteFunc(slices.Clone(changes), func(c git.Change) bool { return !c.Revertible() })
	text := "Each file gets what the last commit has."
	if slices.ContainsFunc(changes, func(c git.Change) bool { return c.State == git.Added }) {
		text += " A new one stays, and only leaves the next commit."
	}
	if slices.ContainsFunc(changes, git.Change.Overwritten) {
		text += " Copies of what is replaced are kept, and the console says where."
	}
	var paths []string
	for _, c := range changes {
		paths = append(paths, c.Path)
	}
	body := listBox(changes, func(c git.Change) []ui.Part {
		letter, ink := lookOfGit(c.State)
		return []ui.Part{ui.NewLabel(letter, ui.Bold(), ui.TextColor(ink), ui.Width(12), ui.Shrink(0)), ui.NewLabel(c.Path, ui.Grow(1))}
	})
	s.front().ShowDialog(ui.Dialog{Title: "Revert " + describe(paths) + "?", Text: text, Body: body, Width: 520, Choices: []ui.Choice{
		{Text: "Cancel"}, {Text: "Revert", Primary: true, Destructive: true, Do: func() { s.ws.Revert(changes) }},
	}})
}

func (v *versions) showHistory(of string) {
	v.of = of
	v.turnTo(pageHistory)
}

func (v *versions) turnTo(page int) {
	v.page, v.commits, v.list.Multi = page, nil, page != pageHistory
	v.listing.Cancel()
	v.list.Select()
	if v.refresh(); page == pageHistory {
		v.empty.SetVisible(false)
		root, of := v.ws.Path, v.of
		task.Replace(v.ws.Tasks, &v.listing, "", func(ctx context.Context, _ *task.Task) ([]git.Commit, error) { return git.History(ctx, root, of) },
			func(commits []git.Commit, err error) {
				v.log.Fail(err)
				v.commits = commits
				if v.refresh(); len(commits) > 0 {
					v.list.MoveTo(0)
				}
			})
	}
}

// refresh keeps the same files selected, wherever they now are in the list.
func (v *versions) refresh() {
	was := map[string]bool{}
	for _, i := range v.list.Selected() {
		was[v.pathAt(i)] = true
	}
	v.changes, v.held = v.ws.Git.Changes, v.locks.Locks
	counts := [...]int{len(v.changes), len(v.commits), len(v.held)}
	for i, title := range []string{"Changes", "History", "Locks"} {
		if i != pageHistory && counts[i] > 0 {
			title += "  " + workspace.Digits(int64(counts[i]))
		}
		v.tabs[i].SetText(title)
		v.tabs[i].SetActive(i == v.page)
	}
	if v.list.SetCount(counts[v.page]); v.page != pageHistory {
		var rows []int
		for i := 0; i < counts[v.page] && len(rows) < len(was); i++ {
			if was[v.pathAt(i)] {
				rows = append(rows, i)
			}
		}
		v.list.Select(rows...)
	}
	v.explain(counts[v.page])
	v.heedList()
}

// explain says what the list is of, or why it is empty.
func (v *versions) explain(count int) {
	var stale string
	if v.locks.unknown != nil {
		stale = clipped(explain(diag.List(v.locks.unknown, "failed")[0]), 300)
	}
	v.subject.SetText([...]string{"", strings.Replace(" "+v.of+" ", " . ", v.ws.Name, 1), stale}[v.page])
	switch v.empty.SetVisible(false); {
	case v.ws.Git.Branch == "":
		v.empty.say(glyphBranch, "The project is not in git", "Run git init in its folder.")
	case count > 0:
	case v.page == pageChanges:
		v.empty.say(ui.IconCheck, "Nothing has changed", "The project's files are those of the last commit.")
	case v.page == pageHistory:
		v.empty.say(glyphBranch, "It has never been committed", "")
	case stale != "":
		v.subject.SetText("")
		v.empty.say(ui.IconWarning, "The locks are not known", stale)
	case !v.locks.used:
		v.empty.say(ui.IconLock, "The project does not use Git LFS", "Locks need it, and a server that keeps them.")
	default:
		v.empty.say(ui.IconLock, "Nothing is locked", "Lock an asset from its menu before you change what cannot be merged.")
	}
}

func (v *versions) pathAt(i int) string {
	switch {
	case v.page == pageChanges && i < len(v.changes):
		return v.changes[i].Path
	case v.page == pageLocks && i < len(v.held):
		return v.held[i].Path
	}
	return v.of
}

func (v *versions) chosen() (changes []git.Change) {
	for _, i := range v.list.Selected() {
		if v.page == pageChanges {
			changes = append(changes, v.changes[i])
		}
	}
	return changes
}

func (v *versions) chosenLocks() (mine git.Locks) {
	for _, i := range v.list.Selected() {
		if v.page == pageLocks && v.held[i].Mine {
			mine = append(mine, v.held[i])
		}
	}
	return mine
}

func (v *versions) heedList() {
	v.add.SetVisible(v.page == pageChanges)
	v.revert.SetVisible(v.page == pageChanges)
	v.unlock.SetVisible(v.page == pageLocks)
	v.add.SetEnabled(slices.ContainsFunc(v.chosen(), git.Change.Addable))
	v.revert.SetEnabled(slices.ContainsFunc(v.chosen(), git.Change.Revertible))
	v.unlock.SetEnabled(len(v.chosenLocks()) > 0)
	v.patching.Cancel()
	rows, root := v.list.Selected(), v.ws.Path
	if len(rows) != 1 {
		v.showPatch("", "Select one to see what changed")
		return
	}
	nothing, read := "It is as in the last commit", func(context.Context) (string, error) { return "", nil }
	if changes := v.ws.Git.Below(v.pathAt(rows[0])); v.page == pageHistory {
		commit := v.commits[rows[0]]
		nothing, read = "It is a merge", func(ctx context.Context) (string, error) { return git.Show(ctx, root, commit) }
	} else if len(changes) > 0 {
		nothing, read = "It is new", func(ctx context.Context) (string, error) { return git.Diff(ctx, root, changes[0]) }
	}
	task.Replace(v.ws.Tasks, &v.patching, "", func(ctx context.Context, _ *task.Task) (string, error) { return read(ctx) }, func(patch string, err error) {
		if err != nil {
			nothing = oneLine(diag.List(err, "failed")[0])
		}
		v.showPatch(patch, nothing)
	})
}

func (v *versions) showPatch(patch, nothing string) {
	was := v.lines
	v.lines = git.Lines(patch)
	if v.wrap(); !slices.Equal(was, v.lines) {
		v.patch.ScrollTo(0)
	}
	if v.noPatch.SetVisible(false); len(v.lines) == 0 {
		v.noPatch.say(ui.IconFile, nothing, "")
	}
}

// wrap starts each row with its line's sign, which gives it its colour.
func (v *versions) wrap() {
	const letterWidth, margins = 7.3, 44
	columns := max(int((v.patch.Rect().W-margins)/letterWidth), 20)
	v.rows = nil
	for _, line := range v.lines {
		letters := []rune(diag.Printable(strings.ReplaceAll(cmp.Or(line, " "), "\t", "    ")))
		for sign, rest := string(letters[0]), letters[1:]; ; {
			n := min(columns, len(rest))
			if v.rows, rest = append(v.rows, sign+string(rest[:n])), rest[n:]; len(rest) == 0 {
				break
			}
		}
	}
	v.patch.SetCount(len(v.rows))
}

func (v *versions) newRow() (ui.Element, func(int)) {
	mark, icon := ui.NewLabel("", ui.Bold(), ui.TextSize(11), ui.Width(12), ui.Shrink(0)), ui.NewIcon("", ui.Size(14, 14))
	name, detail, note := ui.NewLabel("", ui.MinWidth(60)), small("", ui.Grow(1), ui.TextColor(ui.Faint)), small("", ui.Shrink(0))
	row := ui.Row(ui.Grow(1), ui.Gap(8), ui.Pad(0, 8), mark, icon, name, detail, note)
	return row, func(i int) {
		file := v.pathAt(i)
		row.SetName("git-row:" + file)
		name.SetText(path.Base(file))
		detail.SetText(strings.TrimSuffix(path.Dir(file), "."))
		mark.SetVisible(v.page == pageChanges)
		switch v.page {
		case pageChanges:
			c := v.changes[i]
			letter, ink := lookOfGit(c.State)
			mark.SetText(letter)
			mark.SetColor(ink)
			row.SetTip(strings.TrimSuffix(sentence(c.State.String()), ".") + map[bool]string{true: " from " + c.From}[c.From != ""])
			note.SetText(map[bool]string{true: "in the next commit"}[c.Staged])
			showType(icon, cmp.Or(v.ws.Listing.At(file), new(listing.Item)).Type)
		case pageHistory:
			c := v.commits[i]
			icon.SetGlyph(glyphBranch)
			icon.SetColor(ui.Faint)
			name.SetText(clipped(diag.Printable(c.Subject), 200))
			detail.SetText(c.Hash[:min(len(c.Hash), 7)])
			note.SetText(clipped(c.Author, 30) + ", " + ago(time.Since(c.Time)))
			row.SetTip(c.Time.Format("2006-01-02 15:04"))
		default:
			ink, who := lookOfLock(v.held[i])
			icon.SetGlyph(ui.IconLock)
			icon.SetColor(ink)
			note.SetText(clipped(who, 30) + ", " + ago(time.Since(v.held[i].Since)))
			row.SetTip("")
		}
	}
}

func (v *versions) newLine() (ui.Element, func(int)) {
	label := ui.NewLabel("", ui.Grow(1))
	row := ui.Row(ui.Grow(1), ui.Pad(0, 10), label)
	return row, func(i int) {
		line := v.rows[i]
		label.SetText(strings.TrimPrefix(line, "= "))
		label.SetColor(ui.Muted)
		row.SetBackground(nil)
		if role, ok := map[byte]ui.Role{'+': ui.Success, '-': ui.Danger, '@': ui.Accent, '=': ui.Text}[line[0]]; ok {
			theme := v.ui.Theme()
			label.SetColor(role)
			row.SetBackground(theme.Color(role).Fade(0.08))
		}
	}
}
