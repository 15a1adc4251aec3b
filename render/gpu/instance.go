package gpu

import (
	"errors"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/gibbon-engine/gibbon/internal/dynlib"
	"github.com/gibbon-engine/gibbon/render/vk"
)

// An instance is a connection to the Vulkan loader.
type instance struct {
	vk        *vk.Commands
	handle    vk.Instance
	messenger vk.DebugUtilsMessengerEXT
	log       *validationLog
}

// driverRemedy says how to get a loader and a driver on this system.
func driverRemedy() string {
	switch runtime.GOOS {
	case "windows":
		return "install the current driver for your graphics card"
	case "darwin":
		return "install MoltenVK (brew install molten-vk), or put libMoltenVK.dylib beside the executable"
	}
	return "install the Vulkan loader and a current driver for your graphics card (on Debian and Ubuntu: libvulkan1 and mesa-vulkan-drivers)"
}

func openInstance(extensions []string) (*instance, error) {
	c, err := vk.Load()
	if err != nil {
		return nil, fmt.Errorf("the Vulkan loader is missing (%w): %s", err, driverRemedy())
	}
	var version uint32
	if err := c.EnumerateInstanceVersion(&version); err != nil {
		return nil, err
	}
	if vk.Version(version) < vk.Version13 {
		return nil, fmt.Errorf("the Vulkan loader has version %v, and 1.3 is needed: %s", vk.Version(version), driverRemedy())
	}
	offered, err := vk.List(func(n *uint32, p *vk.ExtensionProperties) (vk.Result, error) {
		return c.EnumerateInstanceExtensionProperties(nil, n, p)
	})
	if err != nil {
		return nil, err
	}
	info := vk.InstanceCreateInfo{
		SType: vk.StructureTypeInstanceCreateInfo,
		ApplicationInfo: &vk.ApplicationInfo{
			SType: vk.StructureTypeApplicationInfo, EngineName: dynlib.CString("Gibbon"), ApiVersion: uint32(vk.Version13),
		},
	}
	extensions = slices.Clone(extensions)
	if hasExtension(offered, vk.KHRPortabilityEnumerationExtensionName) {
		extensions = append(extensions, vk.KHRPortabilityEnumerationExtensionName)
		info.Flags = vk.InstanceCreateEnumeratePortabilityKHR
	}
	debug := hasExtension(offered, vk.EXTDebugUtilsExtensionName)
	if debug {
		extensions = append(extensions, vk.EXTDebugUtilsExtensionName)
	}
	slices.Sort(extensions)
	info.EnabledExtensionCount, info.EnabledExtensionNames = cStrings(slices.Compact(extensions))

	in := &instance{vk: c, log: new(validationLog)}
	if err := c.CreateInstance(&info, nil, &in.handle); errors.Is(err, vk.ErrorIncompatibleDriver) {
		return nil, errNoDriver()
	} else if err != nil {
		return nil, fmt.Errorf("cannot start Vulkan (%w): %s", err, driverRemedy())
	}
	c.LoadInstance(in.handle)
	if debug {
		if err := in.listen(); err != nil {
			in.close()
			return nil, err
		}
	}
	return in, nil
}

func errNoDriver() error { return errors.New("no Vulkan driver was found: " + driverRemedy()) }

func (in *instance) close() {
	if in.messenger != 0 {
		in.vk.DestroyDebugUtilsMessengerEXT(in.handle, in.messenger, nil)
	}
	in.vk.DestroyInstance(in.handle, nil)
	validationLogs.Delete(in.log)
}

func hasExtension(list []vk.ExtensionProperties, name string) bool {
	return slices.ContainsFunc(list, func(e vk.ExtensionProperties) bool { return vk.Text(e.ExtensionName[:]) == name })
}

func cStrings(list []string) (uint32, **byte) {
	if len(list) == 0 {
		return 0, nil
	}
	pointers := make([]*byte, len(list))
	for i, s := range list {
		pointers[i] = dynlib.CString(s)
	}
	return uint32(len(list)), &pointers[0]
}

// A validationLog holds the first messages of the validation layer.
type validationLog struct {
	count    atomic.Int64
	messages [32]atomic.Pointer[string]
}

// validationLogs keeps each log alive while C code holds its address.
var validationLogs sync.Map

// onMessage is made once, because a process can make only so many callbacks.
var onMessage = sync.OnceValue(func() uintptr {
	return purego.NewCallback(func(_, _ uintptr, data *vk.DebugUtilsMessengerCallbackDataEXT, log *validationLog) uintptr {
		if i := log.count.Add(1) - 1; i < int64(len(log.messages)) {
			text := dynlib.GoString(data.MessageIdName) + ": " + dynlib.GoString(data.Message)
			log.messages[i].Store(&text)
		}
		return vk.False
	})
})

// listen subscribes to the validation layer, which the environment turns on.
func (in *instance) listen() error {
	validationLogs.Store(in.log, nil)
	return in.vk.CreateDebugUtilsMessengerEXT(in.handle, &vk.DebugUtilsMessengerCreateInfoEXT{
		SType:           vk.StructureTypeDebugUtilsMessengerCreateInfoEXT,
		MessageSeverity: vk.DebugUtilsMessageSeverityWarningEXT | vk.DebugUtilsMessageSeverityErrorEXT,
		MessageType:     vk.DebugUtilsMessageTypeValidationEXT,
		UserCallback:    onMessage(),
		UserData:        unsafe.Pointer(in.log),
	}, nil, &in.messenger)
}

// err returns the messages as one error, or nil if there were none.
func (l *validationLog) err() error {
	if l.count.Load() == 0 {
		return nil
	}
	text := fmt.Sprintf("the Vulkan validation layer reported %d faults:", l.count.Load())
	for i := range l.messages {
		if m := l.messages[i].Load(); m != nil {
			text += "\n" + *m
		}
	}
	return errors.New(text)
}
