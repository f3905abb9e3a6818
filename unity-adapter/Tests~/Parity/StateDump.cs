using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>Checks every field of a world, in the order of tools/parity/state.go.</summary>
internal static class StateDump
{
    public static void Check(Trace t, string part, World world)
    {
        (t.Part, t.Rules) = (part, world.Rules);
        t.Check(world.Tick);
        t.Check(world.Entities.Count);
        t.Check(world.Objects.Count);
        t.Check(world.Scenes.Length);
        foreach (int scene in world.Scenes) t.Check(scene);
        foreach (Entity entity in world.Entities)
        {
            t.Entity = entity.ID;
            t.Dump(part, static (t, entity) => Fields.Check(t, "core.Entity", entity), entity);
        }
        t.Dump(part, CheckObjects, world);
    }

    private static void CheckObjects(Trace t, World world)
    {
        foreach (WorldObject obj in world.Objects)
        {
            t.Item = world.Rules.Objects[obj.Def].Name;
            Fields.Check(t, "core.Object", obj);
        }
    }
}
