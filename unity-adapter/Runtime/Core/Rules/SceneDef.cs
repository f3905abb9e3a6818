#nullable enable
using System;

namespace GasMirror.Core
{
    /// <summary>What the engine knows of one of a game's scenes.</summary>
    internal sealed class SceneDef
    {
        /// <summary>Its walls, with its level's solids.</summary>
        public Walls Index = new Walls(Array.Empty<Wall>());
        /// <summary>The walls that stop a motor on a ground mesh.</summary>
        public Walls OnMesh = new Walls(Array.Empty<Wall>());
        public Value Ground; // counts only with HasGround
        public bool HasGround;
        /// <summary>The default for none.</summary>
        public RulesHash LevelHash;
        public Level? Level;

        public bool LacksLevel => Level == null && LevelHash != default;

        public SceneDef WithLevel(Level level)
        {
            var copy = (SceneDef)MemberwiseClone();
            copy.Level = level;
            copy.Index = Walls.Join(new[] { Index, level.Walls });
            return copy;
        }
    }
}
