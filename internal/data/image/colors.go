package image

import (
	"strconv"
	"strings"
	"sync"
)

// ColorNamed finds one of Racket's colours. Case and spaces do not matter.
func ColorNamed(name string) (c Color, found bool) {
	switch name = strings.ToLower(name); name {
	case "cadet blue": // these two differ from their namesakes with no space
		return Color{R: 96, G: 160, B: 160, A: 255}, true
	case "cornflower blue":
		return Color{R: 68, G: 64, B: 108, A: 255}, true
	}
	if strings.ContainsAny(name, " \t") {
		name = strings.Join(strings.Fields(name), "")
	}
	if c, found = colors()[name]; !found {
		c, found = colors()[strings.Replace(name, "grey", "gray", 1)]
	}
	return c, found
}

// ColorNames gives the names that ColorNamed knows.
func ColorNames() []string {
	names := strings.Fields(colorTable)
	for i, entry := range names {
		names[i], _, _ = strings.Cut(entry, "=")
	}
	return names
}

var colors = sync.OnceValue(func() map[string]Color {
	table := map[string]Color{"transparent": {R: 255, G: 255, B: 255}}
	for entry := range strings.FieldsSeq(colorTable) {
		name, digits, _ := strings.Cut(entry, "=")
		rgb, _ := strconv.ParseUint(digits, 16, 24)
		table[name] = Color{R: uint8(rgb >> 16), G: uint8(rgb >> 8), B: uint8(rgb), A: 255}
	}
	return table
})

const colorTable = `
aliceblue=f0f8ff antiquewhite=faebd7 aqua=00ffff aquamarine=70d890 azure=f0ffff beige=f5f5dc bisque=ffe4c4 black=000000
blanchedalmond=ffebcd blue=0000ff blueviolet=8a2be2 brown=843c24 burlywood=deb887 cadetblue=5f9ea0 chartreuse=7fff00
chocolate=d2691e coral=ff7f50 cornflowerblue=6495ed cornsilk=fff8dc crimson=dc143c cyan=00ffff darkblue=00008b darkbrown=510900
darkcyan=008b8b darkgoldenrod=b8860b darkgray=a9a9a9 darkgreen=006400 darkkhaki=bdb76b darkmagenta=8b008b darkolivegreen=556b2f
darkorange=ff8c00 darkorchid=9932cc darkpink=cc8d98 darkpurple=6d00bd darkred=8b0000 darksalmon=e9967a darkseagreen=8fbc8b
darkslateblue=483d8b darkslategray=2f4f4f darkturquoise=00ced1 darkviolet=9400d3 darkyellow=cccc00 deeppink=ff1493
deepskyblue=00bfff dimgray=696969 dodgerblue=1e90ff firebrick=b22222 floralwhite=fffaf0 forestgreen=228b22 fuchsia=ff00ff
gainsboro=dcdcdc ghostwhite=f8f8ff gold=ffd700 goldenrod=daa520 gray=bebebe green=00ff00 greenyellow=adff2f honeydew=f0fff0
hotpink=ff69b4 indianred=cd5c5c indigo=4b0082 ivory=fffff0 khaki=f0e68c lavender=e6e6fa lavenderblush=fff0f5 lawngreen=7cfc00
lemonchiffon=fffacd lightblue=add8e6 lightbrown=b76f57 lightcoral=f08080 lightcyan=e0ffff lightgoldenrod=ffd853
lightgoldenrodyellow=fafad2 lightgray=d3d3d3 lightgreen=90ee90 lightorange=ffd833 lightpink=ffb6c1 lightpurple=d353ff
lightred=ff6666 lightsalmon=ffa07a lightseagreen=20b2aa lightskyblue=87cefa lightslategray=778899 lightsteelblue=b0c4de
lightturquoise=9b9bff lightyellow=ffffe0 lime=00ff00 limegreen=32cd32 linen=faf0e6 magenta=ff00ff maroon=b03060
mediumaquamarine=66cdaa mediumblue=0000cd mediumbrown=843c24 mediumcyan=00ffff mediumforestgreen=6b8e23 mediumgoldenrod=eaeaad
mediumgray=bebebe mediumgreen=00ff00 mediumorange=ffa500 mediumorchid=ba55d3 mediumpink=ffc0cb mediumpurple=9370db
mediumred=ff0000 mediumseagreen=3cb371 mediumslateblue=7b68ee mediumspringgreen=00fa9a mediumturquoise=48d1cc
mediumvioletred=c71585 mediumyellow=ffff00 midnightblue=191970 mintcream=f5fffa mistyrose=ffe4e1 moccasin=ffe4b5
navajowhite=ffdead navy=24248c oldlace=fdf5e6 olive=808000 olivedrab=6b8e23 orange=ffa500 orangered=ff4500 orchid=da70d6
palegoldenrod=eee8aa palegreen=98fb98 paleturquoise=afeeee palevioletred=db7093 papayawhip=ffefd5 peachpuff=ffdab9 peru=cd853f
pink=ffc0cb plum=dda0dd powderblue=b0e0e6 purple=a020f0 red=ff0000 rosybrown=bc8f8f royalblue=4169e1 saddlebrown=8b4513
salmon=fa8072 sandybrown=f4a460 seagreen=2e8b57 seashell=fff5ee sienna=a0522d silver=c0c0c0 skyblue=87ceeb slateblue=6a5acd
slategray=708090 snow=fffafa springgreen=00ff7f steelblue=4682b4 tan=d2b48c teal=008080 thistle=d8bfd8 tomato=ff6347
turquoise=40e0d0 violet=ee82ee violetred=d02090 wheat=f5deb3 white=ffffff whitesmoke=f5f5f5 yellow=ffff00 yellowgreen=9acd32`
