#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>The walls and the ground of the scenes that are loaded together. It never changes.</summary>
    internal sealed partial class Terrain
    {
        public Walls Walls;
        /// <summary>The walls that stop a motor.</summary>
        public Walls Obstacles;
        /// <summary>The lowest of the heights that the scenes have, or 0 if none has one.</summary>
        public Value Ground;
        /// <summary>Null on flat ground.</summary>
        public Ground? Mesh;
        /// <summary>The mesh as walls, which hide one storey from another.</summary>
        public Walls Floors;
        public bool HasSolids;
        /// <summary>Every scene with a ground has a mesh for it, so that the flat one carries nobody.</summary>
        public bool Bottomless;

        /// <summary>Joins the scenes' own indexes, so its cost does not depend on their walls.</summary>
        public Terrain(Tables rules, int[] loaded)
        {
            SceneDef[] scenes = Array.ConvertAll(loaded, id => rules.Scenes[id]);
            Walls = Walls.Join(Array.ConvertAll(scenes, scene => scene.Index));
            Mesh = Core.Ground.Join(Array.ConvertAll(scenes, scene => scene.Level?.Ground));
            Obstacles = Mesh == null ? Walls : Walls.Join(Array.ConvertAll(scenes, scene => scene.OnMesh));
            Floors = Walls.Join(Array.ConvertAll(scenes, scene => scene.Level?.Floors));
            HasSolids = Array.Exists(scenes, scene => scene.Level is { HasSolids: true });
            SceneDef[] grounded = Array.FindAll(scenes, scene => scene.HasGround);
            Bottomless = Mesh != null && !Array.Exists(grounded, scene => scene.Level?.Ground == null);
            Ground = grounded.Length > 0 ? grounded[0].Ground : Value.Zero;
            foreach (SceneDef scene in grounded) Ground = Value.Min(Ground, scene.Ground);
        }

        /// <summary>Returns a copy that has more walls, with indexes of its own.</summary>
        public Terrain With(Walls more)
        {
            var joined = (Terrain)MemberwiseClone();
            joined.Walls = Walls.Join(new[] { Walls, more });
            joined.Obstacles = Walls.Join(new[] { Obstacles, more });
            return joined;
        }
    }
}
