// Package farm carries a cook's orders to workers through Temporal.
//
// Each order is a workflow of one activity, so retries, heartbeats and scheduling
// are Temporal's, and no history grows with the size of a project. A history holds
// an order's hash and size and a count of results. Assets travel through the team
// cache, whose address and credentials each machine has from its own settings.
//
// The task queue is named after the versions of the cookers, so a worker with
// other versions never sees an order.
//
// A game with cookers of its own builds its farm as it does its toolchain:
//
//	cli.Toolchain{Cookers: cookers, Farm: new(farm.Temporal)}.Main()
package farm

import (
	"cmp"
	"context"
	"log/slog"
	"time"

	"github.com/spf13/pflag"
	"go.temporal.io/sdk/client"
	"go.temporal.io/sdk/contrib/envconfig"
	"go.temporal.io/sdk/log"
	"go.temporal.io/sdk/temporal"
	"go.temporal.io/sdk/workflow"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/remote"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
)

// The defaults of [Temporal].
const (
	DefaultWait      = 30 * time.Second
	DefaultHeartbeat = 10 * time.Second
)

const (
	workflowName, activityName = "gibbon.order", "gibbon.fill"
	// attempts is few because an order that kills a worker kills the next one too.
	attempts = 3
	// longestFill bounds one attempt, and longestOrder the life of an order whose cook has gone.
	longestFill, longestOrder = time.Hour, 6 * time.Hour
	// beat is how often a worker says that it is alive.
	beat = 500 * time.Millisecond
)

// Temporal is a farm. Its fields are set before its first use, and its methods
// are then safe to call at once.
type Temporal struct {
	// Address and Namespace replace those of Temporal's own settings, its variables
	// and temporal.toml, from which TLS and any API key come too.
	Address, Namespace string
	// Wait is how long a cook goes on while no worker is at any of its orders.
	Wait time.Duration
	// Heartbeat is how long a worker may be silent before its order goes to another.
	Heartbeat time.Duration

	driver driver
}

// AddFlags binds the fields that a cook uses, or else those of a worker, to flags.
func (t *Temporal) AddFlags(flags *pflag.FlagSet, cooking bool) {
	flags.StringVar(&t.Address, "temporal", "", "Temporal's `HOST:PORT` (default TEMPORAL_ADDRESS)")
	flags.StringVar(&t.Namespace, "namespace", "", "Temporal's namespace `NAME` (default TEMPORAL_NAMESPACE, or default)")
	if cooking {
		flags.DurationVar(&t.Wait, "farm-wait", DefaultWait, "cook here once no worker has been at work for `TIME`")
		flags.DurationVar(&t.Heartbeat, "heartbeat", DefaultHeartbeat, "give a worker's order to another once it has been silent for `TIME`")
	}
}

// Check fails if the settings cannot work. It makes no request.
func (t *Temporal) Check() error {
	if t.Wait < 0 || t.Heartbeat != 0 && t.Heartbeat < 2*beat {
		return diag.Errorf("farm.settings", "the wait must not be negative, and the heartbeat must be at least %s", 2*beat)
	}
	_, err := t.clientOptions(slog.DiscardHandler)
	return err
}

func (t *Temporal) clientOptions(logs slog.Handler) (client.Options, error) {
	options, err := envconfig.LoadDefaultClientOptions()
	if err != nil {
		// A parser's error may quote the line that holds a key.
		return options, diag.Errorf("farm.settings", "Temporal's settings cannot be read").
			Fix("check the TEMPORAL_ variables and the files that they name; `temporal config get` says more")
	}
	options.HostPort, options.Namespace = cmp.Or(t.Address, options.HostPort), cmp.Or(t.Namespace, options.Namespace, client.DefaultNamespace)
	if options.HostPort == "" {
		return options, diag.Errorf("farm.settings", "no Temporal server is named").Fix("pass --temporal HOST:PORT, or set TEMPORAL_ADDRESS")
	}
	options.Logger = log.NewStructuredLogger(slog.New(logs))
	options.WorkerHeartbeatInterval, options.DisableWorkerEnvironmentInfo = -1, true
	return options, nil
}

func (t *Temporal) dial(ctx context.Context, logs slog.Handler) (client.Client, error) {
	options, err := t.clientOptions(logs)
	if err != nil {
		return nil, err
	}
	c, err := client.DialContext(ctx, options)
	if err != nil {
		return nil, diag.Errorf("farm.unavailable", "Temporal cannot be reached: %w", err).In(options.HostPort).Fix("check the address and the server")
	}
	return c, nil
}

// Queue returns the name of the task queue for cookers of these versions.
func Queue(versions resource.Hash) string { return "gibbon-" + versions.String()[:32] }

// assignment is a workflow's input.
type assignment struct {
	Order     remote.Digest `json:"order"`
	Heartbeat time.Duration `json:"heartbeat"`
}

func orderWorkflow(ctx workflow.Context, a assignment) (filled cook.Filled, err error) {
	ctx = workflow.WithActivityOptions(ctx, workflow.ActivityOptions{
		StartToCloseTimeout: longestFill, HeartbeatTimeout: a.Heartbeat,
		RetryPolicy: &temporal.RetryPolicy{InitialInterval: 200 * time.Millisecond, MaximumAttempts: attempts},
	})
	err = workflow.ExecuteActivity(ctx, activityName, a.Order).Get(ctx, &filled)
	return filled, err
}
