#include "base/user_file.hpp"

#include <algorithm>

namespace hustings {

std::string get_file_stem(std::string_view path) {
  path.remove_prefix(path.find_last_of("/\\") + 1);
  for (const std::string_view extension : {".xlsx#", ".xlsm#", ".xlsb#", ".xls#", ".ods#"}) {
    if (const std::size_t index = path.find(extension); index != std::string_view::npos)
      return std::string(path.substr(index + extension.size()));
  }
  return std::string(path.substr(0, std::max<std::size_t>(path.rfind('.'), 1)));
}

}  // namespace hustings
