package main

import (
	"encoding/xml"
	"fmt"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// The parts of vk.xml that the generator reads.
type (
	registryXML struct {
		Types      []typeXML    `xml:"types>type"`
		Enums      []groupXML   `xml:"enums"`
		Commands   []commandXML `xml:"commands>command"`
		Features   []featureXML `xml:"feature"`
		Extensions []featureXML `xml:"extensions>extension"`
	}
	typeXML struct {
		API       string    `xml:"api,attr"`
		Category  string    `xml:"category,attr"`
		NameAttr  string    `xml:"name,attr"`
		Alias     string    `xml:"alias,attr"`
		Requires  string    `xml:"requires,attr"`
		BitValues string    `xml:"bitvalues,attr"`
		Name      string    `xml:"name"`
		ProtoName string    `xml:"proto>name"`
		Base      string    `xml:"type"`
		Members   []declXML `xml:"member"`
	}
	// A declXML is a C declaration: a member, a parameter or a prototype.
	declXML struct {
		API    string `xml:"api,attr"`
		Values string `xml:"values,attr"`
		Type   string `xml:"type"`
		Name   string `xml:"name"`
		Size   string `xml:"enum"`
		Text   string `xml:",chardata"`
	}
	groupXML struct {
		Name   string    `xml:"name,attr"`
		Values []enumXML `xml:"enum"`
	}
	enumXML struct {
		API       string `xml:"api,attr"`
		Name      string `xml:"name,attr"`
		Value     string `xml:"value,attr"`
		BitPos    string `xml:"bitpos,attr"`
		Alias     string `xml:"alias,attr"`
		Extends   string `xml:"extends,attr"`
		Offset    *int   `xml:"offset,attr"`
		Extension int    `xml:"extnumber,attr"`
		Direction string `xml:"dir,attr"`
	}
	commandXML struct {
		API     string    `xml:"api,attr"`
		Success string    `xml:"successcodes,attr"`
		Proto   declXML   `xml:"proto"`
		Params  []declXML `xml:"param"`
	}
	featureXML struct {
		Name   string    `xml:"name,attr"`
		Number string    `xml:"number,attr"`
		Enums  []enumXML `xml:"require>enum"`
	}
)

// A constant is an enumerant with its value as a Go expression.
type constant struct{ name, value string }

// A registry is vk.xml, indexed, with the enumerants of the chosen features.
type registry struct {
	types      map[string]typeXML
	commands   map[string]commandXML
	enums      map[string][]constant
	flagsOf    map[string]string // VkXFlagBits to VkXFlags
	extensions []constant        // the *_EXTENSION_NAME strings
}

func forVulkan(api string) bool {
	return api == "" || slices.Contains(strings.Split(api, ","), "vulkan")
}

func onlyVulkan(list []declXML) []declXML {
	return slices.DeleteFunc(list, func(d declXML) bool { return !forVulkan(d.API) })
}

// corePart matches the prefixes under which the registry splits one version.
var corePart = regexp.MustCompile(`^VK_(BASE|COMPUTE|GRAPHICS)_VERSION`)

func readRegistry(path string, features []string) (*registry, error) {
	b, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	var doc registryXML
	if err := xml.Unmarshal(b, &doc); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	r := &registry{
		types: map[string]typeXML{}, commands: map[string]commandXML{},
		enums: map[string][]constant{}, flagsOf: map[string]string{},
	}
	for _, t := range doc.Types {
		if !forVulkan(t.API) {
			continue
		}
		t.Name += t.NameAttr + t.ProtoName // exactly one is set
		t.Members = onlyVulkan(t.Members)
		r.types[t.Name] = t
		if bits := t.Requires + t.BitValues; t.Category == "bitmask" && bits != "" {
			r.flagsOf[bits] = t.Name
		}
	}
	for _, c := range doc.Commands {
		if forVulkan(c.API) {
			c.Params = onlyVulkan(c.Params)
			r.commands[c.Proto.Name] = c
		}
	}
	for _, g := range doc.Enums {
		for _, e := range g.Values {
			r.addEnum(g.Name, e)
		}
	}
	for _, f := range slices.Concat(doc.Features, doc.Extensions) {
		if !slices.Contains(features, corePart.ReplaceAllString(f.Name, "VK_VERSION")) {
			continue
		}
		for _, e := range f.Enums {
			if e.Extension == 0 {
				e.Extension, _ = strconv.Atoi(f.Number) // a core version has none, and needs none
			}
			if e.Extends != "" {
				r.addEnum(e.Extends, e)
			} else if strings.HasSuffix(e.Name, "_EXTENSION_NAME") {
				r.extensions = append(r.extensions, constant{e.Name, e.Value})
			}
		}
	}
	return r, nil
}

func (r *registry) addEnum(group string, e enumXML) {
	known := slices.ContainsFunc(r.enums[group], func(c constant) bool { return c.name == e.Name })
	if known || e.Alias != "" || !forVulkan(e.API) {
		return
	}
	value := e.Value
	switch {
	case e.BitPos != "":
		value = "1 << " + e.BitPos
	case e.Offset != nil:
		// "Assigning Extension Token Values" in the Vulkan style guide.
		value = e.Direction + strconv.Itoa(1_000_000_000+(e.Extension-1)*1000+*e.Offset)
	}
	r.enums[group] = append(r.enums[group], constant{e.Name, value})
}

// resolve returns the type that stands for name in Go: an alias's target, and
// for the bits of a mask the mask itself.
func (r *registry) resolve(name string) string {
	if alias := r.types[name].Alias; alias != "" {
		name = alias
	}
	if flags, ok := r.flagsOf[name]; ok {
		return flags
	}
	return name
}
