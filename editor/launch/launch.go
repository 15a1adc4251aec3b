// Package launch opens a text file in the user's own editor. No shell reads the file's
// name, and it is never taken for an option. Any goroutine may call it.
package launch

import (
	"cmp"
	"context"
	"encoding/csv"
	"os/exec"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
)

// patience is how long a program is watched for failing.
const patience = 2 * time.Second

// system returns the command that opens a file as a double click on the desktop does.
func system() string {
	switch runtime.GOOS {
	case "darwin":
		return "open -t"
	case "windows":
		return "rundll32 url.dll,FileProtocolHandler"
	}
	return "xdg-open"
}

// Words splits a command at spaces outside double quotes, and fills in {file} and
// {line}. Without {file} the file goes last. An empty command is the system's.
func Words(command, file string, line int) ([]string, error) {
	reader := csv.NewReader(strings.NewReader(cmp.Or(strings.TrimSpace(command), system())))
	reader.Comma, reader.TrimLeadingSpace = ' ', true
	words, err := reader.Read()
	if err != nil {
		return nil, err
	}
	if file, err = filepath.Abs(file); err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(words[1:], func(word string) bool { return strings.Contains(word, "{file}") }) {
		words = append(words, "{file}")
	}
	fill := strings.NewReplacer("{file}", file, "{line}", strconv.Itoa(max(line, 1)))
	for i := range words[1:] {
		words[i+1] = fill.Replace(words[i+1])
	}
	return words, nil
}

// Edit starts a command for a file, as [Words] reads it, and reports one that fails at once. The program outlives the editor.
func Edit(ctx context.Context, command, file string, line int) error {
	fault := func(err error) error {
		return diag.Errorf("editor.launch", "it could not be opened: %w", err).In(file).Fix("name your code editor in the editor's settings, such as: code -g {file}:{line}")
	}
	words, err := Words(command, file, line)
	if err != nil {
		return fault(err)
	}
	cmd := exec.CommandContext(context.WithoutCancel(ctx), words[0], words[1:]...)
	// Windows has a shell read the arguments of a batch file.
	if ending := strings.ToLower(filepath.Ext(cmd.Path)); (ending == ".cmd" || ending == ".bat") && strings.ContainsAny(file, `"%&<>^|!`) {
		return diag.Errorf("editor.launch", "%s would read its name as a command", cmd.Path).In(file).Fix("rename it, or name your editor's .exe in the settings")
	}
	if err := cmd.Start(); err != nil {
		return fault(err)
	}
	ended := make(chan error, 1)
	go func() { ended <- cmd.Wait() }()
	select {
	case err := <-ended:
		if err != nil {
			return fault(err)
		}
	case <-time.After(patience):
	case <-ctx.Done():
	}
	return nil
}
