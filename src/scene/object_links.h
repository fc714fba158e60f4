/* What objects need once all of them have been read: names, numbers and each other. */
#ifndef BRZ_SCENE_OBJECT_LINKS_H
#define BRZ_SCENE_OBJECT_LINKS_H

#include "scene/object.h"
#include "scene/reader.h"

/* Names and numbers the objects, lists them in `numbered`, resolves references to them,
   and refuses any that go in a circle. */
bool brz_objects_link(brz_reader *reader, brz_object *objects, int count,
                      const brz_camera_keys *camera, brz_numbered_objects *numbered);

#endif
