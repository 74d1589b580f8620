#pragma once

#include "core/readers/yaml_tree.h"

namespace hws {

/// The tree that parseYaml() gives, for a skeleton as hws writes it: maps by indentation, with words for keys and plain
/// scalars. Null for any other text. yaml-cpp takes thirty times as long, which shows in a job of thousands of ranks.
YamlNode::Ptr parseSimpleSkeleton(std::string_view text, qint64 firstLine);

} // namespace hws
