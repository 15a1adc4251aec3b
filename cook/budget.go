package cook

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// checkBudgets compares what assets take in bundles with the project's budgets.
// A payload that several assets share counts once.
func (b *builder) checkBudgets() (problems []diag.Diagnostic) {
	for n, budget := range b.session.Settings().Budgets {
		var counted []*item
		var total resource.Size
		seen := map[gpkg.Digest]bool{}
		for i := range b.items {
			it := &b.items[i]
			if !selects(budget, it) {
				continue
			}
			if size := resource.Size(it.record.stored); budget.Each && size > budget.Max {
				problems = append(problems, diag.Errorf("budget.exceeded", "it takes %s, and budgets.%d in %s allows each %s", size, n, project.SettingsName, budget.Max).
					In(it.entry.Path).Fix("make it smaller, or raise the budget"))
			} else if !seen[it.record.digest] {
				seen[it.record.digest], counted, total = true, append(counted, it), total+size
			}
		}
		if len(seen) == 0 && !slices.ContainsFunc(b.items, func(it item) bool { return selects(budget, &it) }) {
			problems = append(problems, diag.Warningf("budget.empty", "it selects nothing that ships").In(project.SettingsName).At("budgets.%d", n).
				Fix(`"type" is one of %s, and "match" is a glob over paths in %s/`, strings.Join(b.project.Registry.Types(), ", "), project.ContentDir))
		}
		if budget.Each || total <= budget.Max {
			continue
		}
		slices.SortStableFunc(counted, func(a, b *item) int { return cmp.Compare(b.record.stored, a.record.stored) })
		var largest []string
		for _, it := range counted[:min(len(counted), 3)] {
			largest = append(largest, fmt.Sprintf("%s (%s)", it.entry.Path, resource.Size(it.record.stored)))
		}
		problems = append(problems, diag.Errorf("budget.exceeded", "the assets take %s, which is %s over the budget of %s; the largest are %s",
			total, total-budget.Max, budget.Max, strings.Join(largest, ", ")).In(project.SettingsName).At("budgets.%d", n).
			Fix("`gibbon cook --report FILE.html` shows what takes the room"))
	}
	return problems
}

func selects(budget project.Budget, it *item) bool {
	return (budget.Type == "" || budget.Type == it.entry.Type) &&
		(budget.Package == "" || slices.Contains(it.group.packages, budget.Package)) &&
		(budget.Match == "" || project.Matches(budget.Match, it.entry.Path))
}
