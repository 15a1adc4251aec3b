package importer_test

import (
	"bytes"
	"context"
	"fmt"
	"os"
	"strings"

	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/project"
)

// An importer of a game's own format, used beside the stock ones.
func Example() {
	type Dialogue struct{ Lines []string }
	dialogue := importer.Importer{
		Name: "dialogue", Version: 1, Extensions: []string{".talk"}, Text: true,
		Sniff: func(data []byte) bool { return bytes.HasPrefix(data, []byte("talk\n")) },
		Import: func(_ context.Context, source importer.Source) (importer.Result, error) {
			lines := strings.Split(strings.TrimSpace(string(source.Data)), "\n")
			return importer.Single(source, "dialogue", &Dialogue{lines[1:]}, nil)
		},
	}

	dir, _ := os.MkdirTemp("", "game")
	defer os.RemoveAll(dir)
	p, _ := project.Init(dir, project.Options{Importers: append(project.StockImporters(), dialogue)}, project.InitOptions{})
	_ = os.WriteFile(p.Abs("source/guard.talk"), []byte("talk\r\nHalt!\r\nWho goes there?\r\n"), 0o666)
	session, _ := p.Lock(context.Background())
	defer session.Close()
	changes, _ := session.Import(context.Background(), project.ImportOptions{})
	header, _ := session.Header(session.Index.Get(changes.Added[0].GUID))
	fmt.Println(changes.Added[0].Path, header.Effective())
	// Output: content/guard.dialogue.gres {"lines": ["Halt!", "Who goes there?"]}
}
