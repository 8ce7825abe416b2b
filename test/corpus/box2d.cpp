// Simulates a pyramid, a bridge, carts and falling bodies with Box2D.
#include "driver.h"
#include <box2d/box2d.h>
#include <initializer_list>

namespace {

struct NearestHit : b2RayCastCallback {
  float Nearest = 1;
  float ReportFixture(b2Fixture *, const b2Vec2 &, const b2Vec2 &, float At) override {
    return Nearest = At;
  }
};

b2Body *addBody(b2World &World, float X, float Y, bool IsRound) {
  b2BodyDef Definition;
  Definition.type = b2_dynamicBody;
  Definition.position.Set(X, Y);
  b2Body *Body = World.CreateBody(&Definition);
  b2CircleShape Circle;
  Circle.m_radius = 0.45F;
  b2PolygonShape Box;
  Box.SetAsBox(0.5F, 0.5F);
  Body->CreateFixture(IsRound ? static_cast<b2Shape *>(&Circle) : &Box, 1);
  return Body;
}

b2Body *addGround(b2World &World) {
  b2BodyDef Definition;
  b2Body *Ground = World.CreateBody(&Definition);
  b2Vec2 Corners[] = {{30, 60}, {30, 2}, {12, 0}, {-12, 0}, {-30, 3}, {-30, 60}};
  b2ChainShape Bowl;
  Bowl.CreateLoop(Corners, 6);
  Ground->CreateFixture(&Bowl, 0);
  return Ground;
}

void addBridge(b2World &World, b2Body *Ground) {
  b2Body *Last = Ground;
  for (int Plank = 0; Plank < 16; ++Plank) {
    b2Body *Next = addBody(World, Plank - 28, 22, false);
    b2RevoluteJointDef Hinge;
    Hinge.Initialize(Last, Next, {Plank - 28.5F, 22});
    World.CreateJoint(&Hinge);
    Last = Next;
  }
  b2DistanceJointDef Rope;
  Rope.Initialize(Last, Ground, Last->GetPosition(), {-10, 28});
  World.CreateJoint(&Rope);
}

void addCart(b2World &World, float X) {
  b2Body *Frame = addBody(World, X, 5, false), *Load = addBody(World, X, 6, false);
  b2PrismaticJointDef Lift;
  Lift.Initialize(Frame, Load, Frame->GetPosition(), {0, 1});
  Lift.enableLimit = true;
  Lift.upperTranslation = 1;
  World.CreateJoint(&Lift);
  for (float Side : {-0.7F, 0.7F}) {
    b2Body *Wheel = addBody(World, X + Side, 4.3F, true);
    b2WheelJointDef Axle;
    Axle.Initialize(Frame, Wheel, Wheel->GetPosition(), {0, 1});
    Axle.enableMotor = true;
    Axle.motorSpeed = 5, Axle.maxMotorTorque = 20, Axle.stiffness = 200;
    World.CreateJoint(&Axle);
  }
}

} // namespace

int main(int Argc, char **Argv) {
  chooseWorkload(Argc, Argv);
  b2World World({0, -10});
  addBridge(World, addGround(World));
  for (float X = 15; X < 28; X += 4)
    addCart(World, X);
  for (int Row = 0, Base = pick(16, 10); Row < Base; ++Row)
    for (int Column = 0; Column < Base - Row; ++Column)
      addBody(World, 1.1F * Column + 0.55F * Row - 9, 0.6F + 1.05F * Row, false);
  for (int Step = 0; Step < 600; ++Step) {
    if (Step % pick(5, 3) == 0) {
      b2Body *Falling = addBody(World, randomBelow(50) - 25, 35, randomBelow(3));
      Falling->SetBullet(!randomBelow(8));
      Falling->SetLinearVelocity({randomBelow(20) - 10.0F, -25});
    }
    World.Step(1 / 60.0F, 8, 3);
    NearestHit Hit;
    World.RayCast(&Hit, {0, 50}, {Step / 10.0F - 30, -1});
    addBytes(&Hit.Nearest, sizeof Hit.Nearest);
  }
  for (b2Body *Body = World.GetBodyList(); Body; Body = Body->GetNext())
    addBytes(&Body->GetPosition(), sizeof(b2Vec2));
  return printChecksum();
}
