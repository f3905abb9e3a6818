using System.Globalization;
using System.Text.RegularExpressions;
using GasMirror.Core;
using GasMirror.Editor;
using Mirror;
using UnityEngine;
using static GasMirror.Tests.EditorProject;

namespace GasMirror.Tests;

internal static class WallExportTests
{
    /// <summary>Asks the engine's own walls about points that are clearly inside or outside the collider, in its local space.</summary>
    [Test]
    private static void WallsLandWhereTheCollidersAre()
    {
        var random = new System.Random(1);
        var project = new EditorProject();
        var lines = new List<string>();
        int inside = 0, outside = 0;
        for (int i = 0; i < 300; i++)
        {
            Transform parent = Place<GasMirrorStart>("Parent", Point(20), i % 2 == 0 ? Angles() : default).transform;
            parent.localScale = Vector3.one * Between(0.5f, 2);
            Transform t = Place<GasMirrorStart>("Wall", Point(5), Angles(), parent).transform;
            t.localScale = new Vector3(Stretch(), Stretch(), Stretch());
            Vector3 center = Point(2);
            float[] scale = [Math.Abs(t.lossyScale.x), Math.Abs(t.lossyScale.y), Math.Abs(t.lossyScale.z)];
            Func<Vector3, float> depth; // of an offset from the centre, in world units along the object's axes
            switch (i % 5)
            {
                case 3:
                    BoxCollider box = t.gameObject.AddComponent<BoxCollider>();
                    (box.center, box.size) = (center, new Vector3(Between(1, 4), Between(1, 4), Between(1, 4)));
                    depth = p => Enumerable.Range(0, 3).Min(a => Axis(box.size, a) * scale[a] / 2 - Math.Abs(Axis(p, a)));
                    break;
                case 4:
                    SphereCollider sphere = t.gameObject.AddComponent<SphereCollider>();
                    (sphere.center, sphere.radius) = (center, Between(0.3f, 1));
                    depth = p => sphere.radius * scale.Max() - p.magnitude;
                    break;
                default:
                    CapsuleCollider capsule = t.gameObject.AddComponent<CapsuleCollider>();
                    (capsule.center, capsule.radius, capsule.height, capsule.direction) = (center, Between(0.3f, 1), Between(0, 6), i % 5);
                    float radius = capsule.radius * scale.Where((_, a) => a != capsule.direction).Max();
                    float reach = Math.Max(0, capsule.height * scale[capsule.direction] / 2 - radius);
                    Vector3 axis = new[] { Vector3.right, Vector3.up, Vector3.forward }[capsule.direction];
                    depth = p => radius - (p - axis * Math.Clamp(Vector3.Dot(p, axis), -reach, reach)).magnitude;
                    break;
            }
            ColliderShape shape = ColliderShape.Of(t.GetComponent<Collider>())!;
            lines.Add(shape.ToYaml("Wall"));
            var walls = new Walls([Parse(lines[^1])]);
            for (int n = 0; n < 100; n++)
            {
                Vector3 offset = Point(3), world = t.TransformPoint(center) + t.rotation * offset;
                if (Math.Abs(depth(offset)) < 0.005f) continue;
                Vec at = Vec.FromFloats(world.x, world.y - 0.02f, world.z); // the server sinks every wall by this much
                bool within = depth(offset) > 0;
                Assert.Equal(within, !walls.Clear(at, at), $"{world} in {lines[^1]}");
                Assert.True(!within || (world.y <= shape.Top && world.y >= shape.Bottom));
                _ = within ? inside++ : outside++;
            }
        }
        Assert.True(inside > 2000 && outside > 2000, $"{inside} points inside and {outside} outside");
        File.WriteAllText(Path.Combine(project.Game, "walls.yaml"), "walls:\n- " + string.Join("\n- ", lines));
        project.Export();

        float Between(float low, float high) => low + (high - low) * random.NextSingle();
        float Stretch() => Between(0.5f, 2) * (random.Next(4) == 0 ? -1 : 1);
        Vector3 Point(float most) => new(Between(-most, most), Between(-most, most), Between(-most, most));
        // Half the angles are right ones, where Euler angles are ambiguous.
        float Angle() => random.Next(2) == 0 ? 90 * random.Next(4) : Between(0, 360);
        Vector3 Angles() => new(Angle(), Angle(), Angle());
    }

    [Test]
    private static void OnlySolidStillCollidersAboveTheFloorCount()
    {
        var project = new EditorProject
        {
            Configure = _ =>
            {
                Vector3 up = new(0, 3, 0);
                Place<NetworkStartPosition>("Start", new(9, 2, 0));
                Place<BoxCollider>("Wall", up);
                Place<BoxCollider>("Pen", new(9, 2.5f, 0));
                Place<BoxCollider>("Floor", new(0, 1.5f, 0)).size = new(50, 1, 50);
                Scenery.Rock("Plane", default, Scenery.Plane());
                Place<WheelCollider>("Wheel", up);
                Place<BoxCollider>("Trigger", up).isTrigger = true;
                Place<BoxCollider>("Disabled", up).enabled = false;
                Place<BoxCollider>("Inactive", up).gameObject.SetActive(false);
                Place<BoxCollider>("Sketch", up).gameObject.tag = "EditorOnly";
                Place<BoxCollider>("Barrel", up, parent: Place<Rigidbody>("Body"));
                Place<BoxCollider>("Bush", up, parent: Place<GasMirrorNotAWall>("Plants"));
                NetworkIdentity door = Place<NetworkIdentity>("Door");
                door.sceneId = 1;
                Place<BoxCollider>("Leaf", up, parent: door);
            },
        };
        string text = project.Export();
        Assert.SequenceEqual(["Wall", "Pen"], Regex.Matches(text, @"box:.*# (.*)").Select(match => match.Groups[1].Value));
        Assert.Contains("not walls: Floor, Plane.", Logged(LogType.Log));
        Assert.Contains("will not know of: Wheel (WheelCollider).", Logged(LogType.Warning));
        Assert.True(Regex.IsMatch(Logged(LogType.Warning), @"manifest\.yaml:\d+: a player's body overlaps a wall at this start"), "the warning of gasmirror check");
    }

    [Test]
    private static void TheGroundIsWhereAPlayerThatFallsComesToRest()
    {
        Assert.Equal("", GroundOf(_ => { }));
        Assert.Equal("0.08", GroundOf(player => player.AddComponent<CharacterController>().center = Vector3.up));
        Assert.Equal("", Logged(LogType.Warning));
        Assert.Equal("0.5", GroundOf(player => player.AddComponent<Rigidbody>().gameObject.AddComponent<SphereCollider>()));
        Assert.Contains("The pivot of Mage is 0.5 above its feet.", Logged(LogType.Warning));
        Assert.Equal("", GroundOf(player => player.AddComponent<CharacterController>().height = 4));

        // The start is 2 above the floor, and another collider is buried below that.
        static string GroundOf(Action<GameObject> equip)
        {
            var project = new EditorProject
            {
                Configure = _ =>
                {
                    Place<NetworkStartPosition>("Start", new(0, 2, 0));
                    Place<BoxCollider>("Floor", new(0, -0.5f, 0));
                    Place<BoxCollider>("Net", new(0, -50, 0));
                },
            };
            equip(project.Player);
            return Regex.Match(project.Export(), "^ground: (.*)$", RegexOptions.Multiline).Groups[1].Value;
        }
    }

    private static float Axis(Vector3 v, int axis) => axis == 0 ? v.x : axis == 1 ? v.y : v.z;

    private static Wall Parse(string line) => new()
    {
        Kind = line.Contains("box") ? WallKind.BoxWall : line.Contains("sphere") ? WallKind.SphereWall : WallKind.CapsuleWall,
        Center = Vector(line, "at"),
        Size = Vector(line, "box"),
        Rotation = Vector(line, "rotation"),
        Radius = Numbers(line, "(?:sphere|radius)")[0],
        Height = Numbers(line, "height")[0],
    };

    private static Vec Vector(string line, string key) => Numbers(line, key) is [var x, var y, var z] ? new Vec(x, y, z) : default;

    private static Value[] Numbers(string line, string key) => Regex.Match(line, key + @": \[?(?:(-?[0-9.]+)(?:, )?)+") is { Success: true } match
        ? [.. match.Groups[1].Captures.Select(c => Value.FromFloat(double.Parse(c.Value, CultureInfo.InvariantCulture)))]
        : [Value.Zero];
}
