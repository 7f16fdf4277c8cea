// Writes the walls as the YAML file and the image that ROS's map server loads.
#pragma once

#include <memory>
#include <string>

#include "command/output_file.hpp"
#include "mazesolve/wall_map.hpp"

namespace mazesolve::command {

/// The image that goes beside the YAML file `name`.
std::string map_image_name(const std::string& name);

/// Throws `Fault` for a name that will not do, or whose image would replace some other file.
void check_map_name(const std::string& name);

/// Both files are claimed at once, so that a fault shows before the run. Unless they are saved,
/// earlier ones stay. Every failure is thrown as a `Fault`.
class MapFiles {
 public:
  explicit MapFiles(const std::string& name);

  /// With no `scene`, it only says so.
  void save(std::shared_ptr<const Scene> scene, bool in_millimetres);

 private:
  std::string name_;
  std::string image_name_;
  OutputFile description_;
  OutputFile image_;
};

}  // namespace mazesolve::command
