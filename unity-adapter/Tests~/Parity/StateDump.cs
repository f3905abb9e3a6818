using GasMirror.Core;

namespace GasMirror.Tests.Parity;

/// <summary>Checks every field of a world, in the order of tools/parity/state.go.</summary>
internal static class StateDump
{
    public static void Check(Trace t, World world)
    {
        t.Check(world.Tick);
        t.Check(world.Entities.Count);
        t.Check(world.Objects.Count);
        foreach (Entity entity in world.Entities) Check(t, world.Rules, entity);
        t.Entity = 0;
        foreach (WorldObject obj in world.Objects)
        {
            t.Item = world.Rules.Objects[obj.Def].Name;
            Check(t, obj);
        }
    }

    private static void Check(Trace t, Tables rules, Entity entity)
    {
        (t.Entity, t.Item) = (entity.ID, "");
        t.Check(entity.ID);
        t.Check(entity.Unit);
        t.Check(entity.Team);
        t.Check(entity.Prefix.GUID(0));
        Check(t, entity.Pose);
        t.Check(entity.Motion.From);
        t.Check(entity.Motion.To);
        t.Check(entity.Motion.Start);
        t.Check(entity.Motion.End);
        t.Check(entity.Motion.Imposed);
        t.Check(entity.Carried);
        t.Check(entity.Warps);
        t.Check(entity.Dead);
        t.Check(entity.RespawnAt);
        t.Check(entity.Owned);
        for (int i = 0; i < entity.Attrs.Length; i++)
        {
            if (t.Explains) t.Item = rules.Attributes[i].Name;
            t.Check(entity.Attrs[i].Base);
            t.Check(entity.Attrs[i].Current);
        }
        for (int tag = 0; tag < entity.Tags.Length; tag++)
        {
            if (entity.Tags[tag] == 0) continue;
            t.Item = rules.Tags[tag].Name;
            t.Check(tag, "the next tag");
            t.Check(entity.Tags[tag]);
        }
        t.Item = "";
        t.Check(-1, "the next tag");
        CheckLists(t, rules, entity);
        t.Item = "";
        t.Check(entity.Private.LastSeq);
        t.Check(entity.Private.LastStamp);
        t.Check(entity.Private.Delay.Ticks);
        t.Check(entity.Private.Delay.Until);
        t.Check(entity.Private.Queue.Count);
        foreach (ref Request request in entity.Private.Queue) Check(t, request);
        t.Check(entity.Private.BufferedUntil);
        if (entity.Private.BufferedUntil != 0) Check(t, entity.Private.Buffered);
    }

    private static void CheckLists(Trace t, Tables rules, Entity entity)
    {
        t.Check(entity.Effects.Count);
        t.Check(entity.Running.Count);
        t.Check(entity.Grants.Count);
        t.Check(entity.Cooldowns.Count);
        t.Check(entity.Charges.Count);
        t.Check(entity.Parts.Count);
        foreach (ref Effect effect in entity.Effects)
        {
            t.Item = rules.Effects[effect.Def].Name;
            Check(t, ref effect);
        }
        foreach (ref Effect part in entity.Parts)
        {
            t.Item = "a part of " + rules.Effects[part.Def].Name;
            Check(t, ref part);
        }
        foreach (ref Running running in entity.Running)
        {
            t.Item = rules.Abilities[running.Ability].Name;
            Check(t, ref running);
        }
        t.Item = "";
        foreach (ref Grant grant in entity.Grants)
        {
            t.Check(grant.Ability);
            t.Check(grant.Level);
        }
        foreach (ref TagCooldown held in entity.Cooldowns)
        {
            t.Item = rules.Tags[held.Tag].Name;
            t.Check(held.Tag);
            t.Check(held.Cooldown.End);
            t.Check(held.Cooldown.Length);
        }
        foreach (ref AbilityCharges held in entity.Charges)
        {
            t.Item = rules.Abilities[held.Ability].Name;
            t.Check(held.Ability);
            t.Check(held.Charges.Spent);
            t.Check(held.Charges.Next);
            t.Check(held.Charges.Length);
        }
    }

    private static void Check(Trace t, ref Effect effect)
    {
        t.Check(effect.Def);
        Check(t, effect.Key);
        t.Check(effect.Level);
        t.Check(effect.Stacks);
        t.Check(effect.Start);
        t.Check(effect.End);
        t.Check(effect.Length);
        t.Check(effect.Next);
        t.Check(effect.Executions);
        t.Check(effect.Origin);
        t.Check(effect.Inhibited);
        t.Check(effect.Tied);
        t.Check(effect.Shield);
        t.Check(effect.Team);
        t.Check(effect.Gone);
        t.Check(effect.Lag);
        t.Check(effect.StackShield);
        for (int i = 0; i < Tables.MaxModifiers; i++) t.Check(effect.Magnitudes[i]);
        Check(t, effect.Values);
    }

    private static void Check(Trace t, ref Running running)
    {
        t.Check(running.Ability);
        t.Check(running.Seq);
        t.Check(running.Level);
        t.Check(running.Start);
        t.Check(running.End);
        t.Check(running.Next);
        t.Check(running.Pulses);
        t.Check(running.Gone);
        Check(t, running.Target);
        Check(t, running.Values);
    }

    private static void Check(Trace t, in Request request)
    {
        t.Check(request.Entity);
        t.Check(request.Seq);
        t.Check(request.Ability);
        t.Check(request.Stop);
        t.Check(request.Tick);
        t.Check(request.Early);
        t.Check(request.Placed);
        t.Check(request.Warps);
        t.Check(request.Seen);
        t.Check(request.Late);
        t.Check(request.Held);
        Check(t, request.Target);
        Check(t, request.Values);
        Check(t, request.Pose);
    }

    private static void Check(Trace t, WorldObject obj)
    {
        t.Check(obj.ID);
        t.Check(obj.Def);
        Check(t, obj.Key);
        t.Check(obj.Team);
        t.Check(obj.Born);
        t.Check(obj.Level);
        t.Check(obj.Gone);
        t.Check(obj.Hits.Count);
        t.Check(obj.Captured.Count);
        Check(t, obj.Pose);
        t.Check(obj.Origin);
        t.Check(obj.TargetLost);
        foreach (uint hit in obj.Hits) t.Check(hit);
        foreach (Value captured in obj.Captured) t.Check(captured);
        Check(t, obj.Values);
    }

    private static void Check(Trace t, in Key key)
    {
        t.Check(key.Entity);
        t.Check(key.Seq);
        t.Check(key.Action);
        t.Check(key.Target);
        t.Check(key.Occurrence);
    }

    private static void Check(Trace t, in Pose pose)
    {
        t.Check(pose.Position);
        t.Check(pose.Facing);
    }

    private static void Check(Trace t, in Targets target)
    {
        t.Check(target.Count);
        for (int i = 0; i < Tables.MaxTargets; i++) t.Check(target.Entities[i]);
        t.Check(target.Vec);
    }

    private static void Check(Trace t, in Values values)
    {
        t.Check(values.Set);
        t.Check(values.Hidden);
        t.Check(0, "the personal values, of which a client has none");
        for (int i = 0; i < Tables.MaxCallerValues; i++) t.Check(values.Of[i]);
    }
}
