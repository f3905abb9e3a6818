#nullable enable

namespace GasMirror.Core
{
    /// <summary>Says whose a barrier is, and where that is.</summary>
    internal readonly struct Stand
    {
        public readonly uint Entity; // 0 for an area
        public readonly ulong Object; // the hash of its key, which a rebuilt view keeps; 0 for an entity
        public readonly int Def; // the unit or the area
        public readonly Pose Pose;

        public Stand(Entity e) => (Entity, Object, Def, Pose) = (e.ID, 0, e.Unit, e.Pose);

        public Stand(WorldObject o) => (Entity, Object, Def, Pose) = (0, o.Key.Hash(), o.Def, o.Pose);

        public bool Same(in Stand other) => Entity == other.Entity && Object == other.Object && Def == other.Def && Pose.Same(other.Pose);
    }

    /// <summary>The wall of an entity or an area, while it stands.</summary>
    internal sealed class Barrier
    {
        public readonly Stand Stand;
        public readonly Solid Wall;

        public Barrier(in Stand stand, Solid wall)
        {
            Stand = stand;
            Wall = wall;
        }
    }
}
