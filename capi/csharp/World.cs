using System;
using System.Collections.Generic;
using System.Linq;
using static Skirmish.Native;

namespace Skirmish
{
    /// <summary>A loaded world: creatures, weapons, brains, teams and rules.</summary>
    public sealed class World : IDisposable
    {
        internal Handle Handle;

        private World() { }

        /// <summary>Loads a YAML file, or else the bundled world of that name.</summary>
        public static World Load(string path)
        {
            var world = new World();
            Check(skirmish_world_load(Text(path), out world.Handle));
            return world;
        }

        /// <summary>Loads a world from memory, with any files that it names.</summary>
        public static World Parse(string name, byte[] yaml, IDictionary<string, byte[]> others = null)
        {
            using (var pins = new Pins())
            {
                var all = new[] { new KeyValuePair<string, byte[]>(name, yaml) };
                File[] files = all.Concat(others ?? new Dictionary<string, byte[]>()).Select(file => new File
                {
                    Name = pins.Hold(Text(file.Key)),
                    Bytes = pins.Hold(file.Value),
                    Length = (UIntPtr)file.Value.Length,
                }).ToArray();
                var world = new World();
                Check(skirmish_world_parse(files, (UIntPtr)files.Length, out world.Handle));
                return world;
            }
        }

        /// <summary>Battles that were made from it go on.</summary>
        public void Dispose() => skirmish_world_free(Handle);
    }
}
