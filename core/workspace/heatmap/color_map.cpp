#include "core/workspace/heatmap/color_map.h"

#include <algorithm>
#include <cmath>

namespace hws {
namespace {

/// The first five are samples of matplotlib's perceptually uniform maps, which are in the public domain.
const std::vector<ColorMap>& colorMaps()
{
    static const std::vector<ColorMap> maps{
        {u"viridis"_s,
         {0x440154, 0x482878, 0x3e4989, 0x31688e, 0x26828e, 0x1f9e89, 0x35b779, 0x6ece58, 0xb5de2b, 0xfde725}},
        {u"plasma"_s,
         {0x0d0887, 0x46039f, 0x7201a8, 0x9c179e, 0xbd3786, 0xd8576b, 0xed7953, 0xfb9f3a, 0xfdca26, 0xf0f921}},
        {u"inferno"_s,
         {0x000004, 0x1b0c41, 0x4a0c6b, 0x781c6d, 0xa52c60, 0xcf4446, 0xed6925, 0xfb9b06, 0xf7d13d, 0xfcffa4}},
        {u"magma"_s,
         {0x000004, 0x180f3d, 0x440f76, 0x721f81, 0x9e2f7f, 0xcd4071, 0xf1605d, 0xfd9668, 0xfeca8d, 0xfcfdbf}},
        {u"cividis"_s,
         {0x00224e, 0x123570, 0x3b496c, 0x575d6d, 0x707173, 0x8a8678, 0xa59c74, 0xc3b369, 0xe1cc55, 0xfee838}},
        {u"hot"_s, {0x0b0000, 0xaa0000, 0xff5500, 0xffff00, 0xffffc0}},
        {u"blues"_s, {0xd6e6f4, 0x6baed6, 0x08306b}},
        {u"reds"_s, {0xfdd4c2, 0xfb6a4a, 0x67000d}},
        {u"greys"_s, {0xd9d9d9, 0x000000}},
        divergingColorMap(),
    };
    return maps;
}

double channel(Rgb color, unsigned shift)
{
    return (color >> shift) & 0xffU;
}

} // namespace

Rgb ColorMap::at(double position) const
{
    const double scaled = (position > 0 ? std::min(position, 1.0) : 0.0) * double(stops.size() - 1);
    const size_t below = std::min(size_t(scaled), stops.size() - 2);
    Rgb color = 0;
    for (const unsigned shift : {16U, 8U, 0U}) {
        const double mixed =
            std::lerp(channel(stops[below], shift), channel(stops[below + 1], shift), scaled - double(below));
        color |= Rgb(std::lround(mixed)) << shift;
    }
    return color;
}

QStringList colorMapNames()
{
    QStringList names;
    for (const ColorMap& map : colorMaps())
        names << map.name;
    return names;
}

std::optional<ColorMap> findColorMap(const QString& name)
{
    const QString wanted = name.toLower();
    for (const ColorMap& map : colorMaps()) {
        if (wanted == map.name)
            return map;
        if (wanted == map.name + u"_r"_s)
            return ColorMap{wanted, {map.stops.rbegin(), map.stops.rend()}};
    }
    return std::nullopt;
}

ColorMap divergingColorMap()
{
    return {u"coolwarm"_s, {0x3b4cc0, 0x8db0fe, 0xdddddd, 0xf49a7b, 0xb40426}};
}

Rgb textColorOn(Rgb background)
{
    const double luma =
        0.299 * channel(background, 16) + 0.587 * channel(background, 8) + 0.114 * channel(background, 0);
    return luma > 125 ? 0x000000 : 0xffffff;
}

} // namespace hws
