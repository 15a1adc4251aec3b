package cli

import (
	"github.com/spf13/cobra"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cache"
	"github.com/gibbon-engine/gibbon/resource"
)

func (a *app) cacheCommand() *cobra.Command {
	var limit resource.Size
	var trim *cobra.Command
	trim = a.cacheAction("trim", "Remove the results used longest ago, down to the limit", func(c *cache.Cache) (kept, removed cache.Stats, err error) {
		if !trim.Flags().Changed("to") {
			limit = resource.Size(c.Limit)
		}
		return c.Trim(a.ctx, int64(limit))
	})
	trim.Flags().TextVar(&limit, "to", resource.Size(cache.DefaultLimit), "keep at most `SIZE`, and not the cache's limit")
	return family("cache", "Look after the cache of cooked results",
		a.cacheAction("stats", "Show where the cache is and what it holds", func(c *cache.Cache) (kept, removed cache.Stats, err error) {
			kept, err = c.Stats(a.ctx)
			return kept, removed, err
		}),
		a.cacheAction("verify", "Read every result, and remove those that are damaged", func(c *cache.Cache) (kept, removed cache.Stats, err error) {
			return c.Verify(a.ctx)
		}),
		trim)
}

func (a *app) cacheAction(use, short string, do func(*cache.Cache) (kept, removed cache.Stats, err error)) *cobra.Command {
	return command(use, short, cobra.NoArgs, func([]string) error {
		c, err := cook.UserCache()
		if err != nil {
			return err
		}
		kept, removed, err := do(c)
		if err != nil {
			return err
		}
		a.print(struct {
			Dir string `json:"dir"`
			cache.Stats
			Limit   int64       `json:"limit"`
			Removed cache.Stats `json:"removed"`
		}{c.Dir, kept, c.Limit, removed}, func() {
			if use != "stats" {
				a.line("removed %s, %s", plural(removed.Entries, "result"), resource.Size(removed.Bytes))
			}
			a.line("%s holds %s, %s of at most %s", c.Dir, plural(kept.Entries, "result"), resource.Size(kept.Bytes), resource.Size(c.Limit))
		})
		return nil
	})
}
